package dev.fermata.sqs;

import static dev.fermata.testsupport.EdgeCaseGenerator.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.json.Json;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.testsupport.EdgeCaseGenerator;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratedEnvelopesTest {
    private static final List<List<Envelope>> NESTINGS = List.of(
            List.of(Envelope.SNS),
            List.of(Envelope.EVENT_BRIDGE),
            List.of(Envelope.S3),
            List.of(Envelope.SNS, Envelope.EVENT_BRIDGE),
            List.of(Envelope.SNS, Envelope.S3));

    private final EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("envelopes");

    @Test
    void whatIsWrappedComesOutUnchanged() {
        for (int i = 0; i < EdgeCaseGenerator.cases(300); i++) {
            List<Envelope> nesting = edgeCaseGenerator.oneOf(NESTINGS);
            String content = content();

            Decoded decoded =
                    Envelopes.unwrap(wrap(content, nesting, quoted("id" + edgeCaseGenerator.text())), nesting);

            assertThat(decoded.payloads())
                    .as("%s in %s", content, nesting)
                    .map(Payload::text)
                    .containsExactly(content);
            assertIdsAreStorable(decoded);
        }
    }

    @Test
    void aSpoiltEnvelopeIsOpenedOrRefusedAndNeverDropped() {
        for (int i = 0; i < EdgeCaseGenerator.cases(600); i++) {
            List<Envelope> nesting = edgeCaseGenerator.oneOf(NESTINGS);
            String whole = wrap(
                    edgeCaseGenerator.oneIn(2) ? content() : edgeCaseGenerator.json(),
                    edgeCaseGenerator.oneIn(4) ? edgeCaseGenerator.oneOf(NESTINGS) : nesting,
                    edgeCaseGenerator.json());
            String body = edgeCaseGenerator.oneIn(10)
                    ? edgeCaseGenerator.json()
                    : edgeCaseGenerator.oneIn(2) ? edgeCaseGenerator.damage(whole) : whole;

            Decoded decoded = Envelopes.unwrap(body, nesting);

            boolean holdsNothing = decoded.refusal().isPresent() || (body.contains("Records") && body.contains(": []"));
            assertThat(holdsNothing || !decoded.payloads().isEmpty()).as(body).isTrue();
            assertIdsAreStorable(decoded);
        }
    }

    private static void assertIdsAreStorable(Decoded decoded) {
        decoded.payloads()
                .forEach(payload ->
                        payload.deduplicationId().ifPresent(id -> assertThat(id).matches("[!-~]{1,200}")));
    }

    /** In the shape of a bucket's record, which suits every envelope. */
    private String content() {
        String record = "{\"s3\":{\"object\":{\"key\":%s,\"sequencer\":%s}},\"more\":%s}"
                .formatted(edgeCaseGenerator.json(), edgeCaseGenerator.json(), edgeCaseGenerator.json());
        return Json.parse(record.replace("1e99999", "1e9999")).toString();
    }

    private static String wrap(String content, List<Envelope> outermostFirst, String id) {
        String text = content;
        for (int i = outermostFirst.size() - 1; i >= 0; i--) {
            text = switch (outermostFirst.get(i)) {
                case S3_POINTER -> text;
                case SNS ->
                    "{\"Type\": \"Notification\", \"MessageId\": %s, \"Message\": %s}".formatted(id, quoted(text));
                case EVENT_BRIDGE -> "{\"id\": %s, \"detail-type\": \"t\", \"detail\": %s}".formatted(id, text);
                case S3 -> "{\"Records\": [%s]}".formatted(text);
            };
        }
        return text;
    }
}
