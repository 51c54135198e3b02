package dev.fermata.sqs;

import static dev.fermata.testsupport.Awkward.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.json.Json;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.testsupport.Awkward;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratedEnvelopesTest {
    private static final List<List<Envelope>> NESTINGS = List.of(
            List.of(Envelope.SNS),
            List.of(Envelope.EVENT_BRIDGE),
            List.of(Envelope.S3),
            List.of(Envelope.SNS, Envelope.EVENT_BRIDGE),
            List.of(Envelope.SNS, Envelope.S3));

    private final Awkward awkward = new Awkward("envelopes");

    @Test
    void whatIsWrappedComesOutUnchanged() {
        for (int i = 0; i < Awkward.cases(300); i++) {
            List<Envelope> nesting = awkward.oneOf(NESTINGS);
            String content = content();

            Decoded decoded = Envelopes.unwrap(wrap(content, nesting, quoted("id" + awkward.text())), nesting);

            assertThat(decoded.payloads())
                    .as("%s in %s", content, nesting)
                    .map(Payload::text)
                    .containsExactly(content);
            assertIdsAreStorable(decoded);
        }
    }

    @Test
    void aSpoiltEnvelopeIsOpenedOrRefusedAndNeverDropped() {
        for (int i = 0; i < Awkward.cases(600); i++) {
            List<Envelope> nesting = awkward.oneOf(NESTINGS);
            String whole = wrap(
                    awkward.oneIn(2) ? content() : awkward.json(),
                    awkward.oneIn(4) ? awkward.oneOf(NESTINGS) : nesting,
                    awkward.json());
            String body = awkward.oneIn(10) ? awkward.json() : awkward.oneIn(2) ? awkward.damage(whole) : whole;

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
                .formatted(awkward.json(), awkward.json(), awkward.json());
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
