package dev.fermata.sqs;

import static dev.fermata.sqs.Envelope.EVENT_BRIDGE;
import static dev.fermata.sqs.Envelope.S3;
import static dev.fermata.sqs.Envelope.SNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.json.Json;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopesTest {
    private static final String TEST_EVENT = "{\"Service\":\"Amazon S3\",\"Event\":\"s3:TestEvent\",\"Bucket\":\"b\"}";
    private static final String BUS_EVENT =
            "{\"version\":\"0\",\"id\":\"e-1\",\"detail-type\":\"Invoice\",\"detail\":{\"z\": 1.10, \"a\": 1e3}}";

    @Test
    void withNoEnvelopeTheBodyIsLeftAlone() {
        assertThat(bodies(unwrap(sns("n-1", "text")))).containsExactly(sns("n-1", "text"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "software.amazon.payloadoffloading.PayloadS3Pointer",
                "com.amazon.sqs.javamessaging.MessageS3Pointer"
            })
    void anExtendedClientsPointerIsParkedUnlessItIsExpected(String type) {
        String place = "{\"s3BucketName\":\"large\",\"s3Key\":\"k-1\"}";
        String pointer = "[\"" + type + "\", " + place + "]";

        assertThat(List.of(unwrap(pointer), unwrap(pointer, EVENT_BRIDGE), unwrap(sns("n-1", pointer), SNS)))
                .allSatisfy(decoded -> assertThat(decoded.refusal().orElse("")).contains("pointer", "S3_POINTER"));
        Decoded expected = unwrap(sns("n-1", pointer), SNS, Envelope.S3_POINTER);
        assertThat(bodies(expected)).containsExactly(place);
        assertThat(ids(expected)).containsExactly("sns:n-1");
        assertThat(bodies(unwrap("small", Envelope.S3_POINTER))).containsExactly("small");
        assertThat(bodies(unwrap("[\"" + type + "\"]"))).containsExactly("[\"" + type + "\"]");
    }

    @Test
    void aNotificationGivesItsMessageAndItsId() {
        Decoded decoded = unwrap(sns("n-1", "not \"JSON\""), SNS);

        assertThat(bodies(decoded)).containsExactly("not \"JSON\"");
        assertThat(ids(decoded)).containsExactly("sns:n-1");
    }

    @Test
    void aBusEventGivesItsDetailDigitForDigitAndItsOwnIdEvenInsideANotification() {
        Decoded decoded = unwrap(sns("n-1", BUS_EVENT), SNS, EVENT_BRIDGE);

        assertThat(bodies(decoded)).containsExactly("{\"z\":1.10,\"a\":1e3}");
        assertThat(ids(decoded)).containsExactly("eventbridge:e-1");
    }

    @Test
    void eachRecordOfABucketEventIsAPayloadWithTheSameIdHoweverItCame() {
        String[] records = {record("a.pdf", "01"), record("a.pdf", "02"), record("k".repeat(1024), "01")};

        Decoded bare = unwrap(event(records), S3);

        assertThat(bodies(bare)).containsExactly(records);
        assertThat(ids(bare)).doesNotHaveDuplicates().allMatch(id -> id.length() <= 200);
        assertThat(ids(unwrap(sns("n-1", event(records[1])), SNS, S3)))
                .containsExactly(ids(bare).get(1));
    }

    @Test
    void recordsWithoutASequencerAreNeverTakenForEachOther() {
        String event = event(record("a.pdf", ""), record("a.pdf", ""));

        assertThat(unwrap(event, S3).payloads())
                .hasSize(2)
                .allMatch(payload -> payload.deduplicationId().isEmpty());
        assertThat(ids(unwrap(sns("n-1", event), SNS, S3))).containsExactly("sns:n-1:0", "sns:n-1:1");
    }

    @Test
    void twoRestoresOfOneObjectDifferThoughBothHaveTheSequencerOfItsUpload() {
        String timed = record("a.pdf", "01").replaceFirst("\\{", "{\"eventTime\":\"%s\",");
        String restore = timed.replace("ObjectCreated:Put", "ObjectRestore:Completed");
        String monday = "2027-01-04T09:00:00.000Z";
        String friday = "2027-01-08T09:00:00.000Z";

        List<String> restores =
                ids(unwrap(event(restore.formatted(monday), restore.formatted(monday), restore.formatted(friday)), S3));
        List<String> uploads = ids(unwrap(event(timed.formatted(monday), timed.formatted(friday)), S3));

        assertThat(restores.get(0)).isEqualTo(restores.get(1)).isNotEqualTo(restores.get(2));
        assertThat(uploads.get(0)).isEqualTo(uploads.get(1));
    }

    @Test
    void aTestEventIsIgnoredBareOrInsideANotification() {
        for (String body : List.of(TEST_EVENT, sns("n-1", TEST_EVENT))) {
            assertThat(List.of(unwrap(body, S3), unwrap(body, SNS, S3)))
                    .allMatch(decoded ->
                            decoded.payloads().isEmpty() && decoded.refusal().isEmpty());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "text",
                "null",
                "[]",
                "{}",
                "{\"Records\":[null]}",
                "{\"Records\":[{\"dynamodb\":{}}]}",
                "{\"Records\":7,\"Type\":{},\"id\":[]}",
                "{\"id\":\"e-1\",\"detail-type\":\"Invoice\"}",
                "{\"Type\":\"SubscriptionConfirmation\",\"MessageId\":\"n-1\",\"Message\":\"Please confirm.\"}"
            })
    void anotherShapeIsRefusedWithWhatWasExpected(String body) {
        assertThat(unwrap(body, SNS).refusal().orElseThrow()).startsWith("Expected an SNS notification");
        assertThat(unwrap(body, EVENT_BRIDGE).refusal().orElseThrow()).startsWith("Expected an EventBridge event");
        assertThat(unwrap(sns("n-1", body), SNS, S3).refusal().orElseThrow()).startsWith("Expected an S3 event");
    }

    private static Decoded unwrap(String body, Envelope... envelopes) {
        return Envelopes.unwrap(body, List.of(envelopes));
    }

    private static List<String> bodies(Decoded decoded) {
        return decoded.payloads().stream().map(Payload::text).toList();
    }

    private static List<String> ids(Decoded decoded) {
        return decoded.payloads().stream()
                .map(payload -> payload.deduplicationId().orElseThrow())
                .toList();
    }

    private static String sns(String id, String message) {
        return Json.of(Map.of("Type", "Notification", "MessageId", id, "Message", message))
                .toString();
    }

    private static String event(String... records) {
        return "{\"Records\":[" + String.join(",", records) + "]}";
    }

    private static String record(String key, String sequencer) {
        return "{\"eventName\":\"ObjectCreated:Put\",\"s3\":{\"bucket\":{\"name\":\"b\"},\"object\":{\"key\":\"" + key
                + "\",\"sequencer\":\"" + sequencer + "\"}}}";
    }
}
