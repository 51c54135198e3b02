package dev.fermata.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Response;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Collections;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest extends ApiTest {
    private static final int MIB = 1 << 20;

    static Stream<Arguments> approvalLimits() {
        return Stream.of(
                limit("payload", MIB, 413, size -> approval("\"payload\": " + textOfBytes(size))),
                limit("nested", 100, 422, size -> approval("\"payload\": " + nested(size))),
                limit("digits", 1000, 422, size -> approval("\"payload\": " + "7".repeat(size))),
                limit("key", 255, 422, size -> approval("\"key\": \"ü" + "k".repeat(size - 2) + "\"")),
                limit("title", 1000, 422, size -> approval().replace("Refund", "🎼".repeat(size))),
                limit("users", 1000, 422, size -> approval().replace("\"manager\"", users(size))),
                limit("levels", 100, 422, size -> approval("\"escalations\": " + escalations(size - 1))),
                limit("body", 4 * MIB, 413, LimitsTest::bodyOfBytes));
    }

    static Stream<Arguments> startLimits() {
        return Stream.of(
                limit("1 MiB", MIB, 413, size -> echo(textOfBytes(size - "{\"value\":}".length()))),
                limit("nested", 100, 422, size -> echo(nested(size - 1))),
                limit(
                        "key",
                        255,
                        422,
                        size -> "{\"key\": \"" + "k".repeat(size) + "\", "
                                + echo("1").substring(1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("approvalLimits")
    void anApprovalMayReachEachLimitButNotPassIt(String named, int limit, int status, IntFunction<String> body) {
        assertLimit("/approvals", named, limit, status, body);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("startLimits")
    void aStartMayReachEachLimitButNotPassIt(String named, int limit, int status, IntFunction<String> body) {
        assertLimit("/executions", named, limit, status, body);
    }

    @Test
    void aChunkedBodyHasTheSameLimit() {
        requester
                .send("POST", "/approvals", chunked(bodyOfBytes(4 * MIB + 1)))
                .expectProblem(413, "too-large", "4 MiB");
        assertNothingStored();
        requester.send("POST", "/approvals", chunked(bodyOfBytes(4 * MIB))).expect(201);
    }

    @Test
    void nestingFarBeyondTheLimitIsRefusedAlike() {
        requester
                .post("/approvals", approval("\"payload\": " + nested(100_000)))
                .expectProblem(422, "invalid-input", "nested");
    }

    @Test
    void aCommentMayHaveTenThousandCharacters() {
        String approve = suspensionOf(requestApproval()) + "/approve";
        String longest = "🎼".repeat(10_000);

        manager.post(approve, "{\"comment\": \"" + longest + "!\"}")
                .expectProblem(422, "invalid-input", "comment", "10000");
        Response decided =
                manager.post(approve, "{\"comment\": \"" + longest + "\"}").expect(200);
        assertThat(decided.text("/decisions/0/comment")).isEqualTo(longest);
    }

    @Test
    void aReasonMayHaveTenThousandCharacters() {
        String cancel = "/executions/" + requestApproval().text("/id") + "/cancel";

        requester
                .post(cancel, "{\"reason\": \"" + "r".repeat(10_001) + "\"}")
                .expectProblem(422, "invalid-input", "reason");
        requester.post(cancel, "{\"reason\": \"" + "r".repeat(10_000) + "\"}").expect(200);
    }

    @Test
    void aPageMayHaveAThousandItems() {
        admin.get("/suspensions?limit=1001").expectProblem(422, "invalid-input", "limit");
        admin.get("/suspensions?limit=1000").expect(200);
    }

    @Test
    void headersMayHaveSixteenKibibytes() {
        admin.withHeader("X-Padding", "x".repeat(15_000)).get("/executions").expect(200);
        admin.withHeader("X-Padding", "x".repeat(17_000)).get("/executions").expectProblem(431, "too-large", "16384");
    }

    private void assertLimit(String path, String named, int limit, int status, IntFunction<String> body) {
        requester
                .post(path, body.apply(limit + 1))
                .expectProblem(status, status == 413 ? "too-large" : "invalid-input", named);
        assertNothingStored();
        requester.post(path, body.apply(limit)).expect(201);
    }

    private static Arguments limit(String named, int limit, int status, IntFunction<String> bodyOfSize) {
        return arguments(named, limit, status, bodyOfSize);
    }

    private static String echo(String value) {
        return "{\"workflow\": \"echo\", \"input\": {\"value\": " + value + "}}";
    }

    private static String textOfBytes(int size) {
        return '"' + "x".repeat(size - 2) + '"';
    }

    private static String bodyOfBytes(int size) {
        return approval() + " ".repeat(size - approval().length());
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }

    private static String users(int count) {
        return IntStream.range(0, count).mapToObj(i -> "\"user-" + i + "\"").collect(joining(","));
    }

    private static String escalations(int count) {
        return Collections.nCopies(count, "{\"ask\": {\"users\": [\"a\"]}, \"timeout\": \"1h\"}")
                .toString();
    }

    private static BodyPublisher chunked(String body) {
        return BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8)));
    }
}
