package dev.fermata.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.JavaLimits;
import dev.fermata.server.fixture.RawConnection;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.SmallHeapServer;
import dev.fermata.testsupport.ChildJvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Tries limits on a server in a 256 MB heap: at the limit, just past it and far past it. */
class LimitsTest extends ApiTest {
    private static final int MIB = 1 << 20;

    private static ChildJvm child;
    private static URI small;

    private final Client smallRequester = as("requester");
    private final Client smallManager = as("manager");

    @BeforeAll
    static void startChild() {
        child = ChildJvm.start(
                SmallHeapServer.class,
                server.database().jdbcUrl(),
                server.database().schema());
        small = URI.create(child.awaitLine("^Serving at ").substring("Serving at ".length()));
    }

    @AfterAll
    static void stopChild() {
        child.close();
        assertThat(child.output()).doesNotContain("OutOfMemoryError", "StackOverflowError");
    }

    static Stream<Arguments> approvalLimits() {
        return Stream.of(
                limit("payload", MIB, 413, size -> approval("\"payload\": " + textOfBytes(size))),
                limit("nested", 100, 422, size -> approval("\"payload\": " + nested(size))),
                limit("digits", 1000, 422, size -> approval("\"payload\": " + "7".repeat(size))),
                limit("key", 255, 422, size -> approval("\"key\": \"ü" + "k".repeat(size - 2) + "\"")),
                limit("title", 1000, 422, size -> approval().replace("Refund", "🎼".repeat(size))),
                limit("users", 1000, 422, size -> approval().replace("\"manager\"", users(size))),
                limit("levels", 100, 422, size -> approval("\"escalations\": " + escalations(size - 1))),
                limit("exponent", 9999, 422, size -> approval("\"payload\": 1e" + size)),
                limit("user", 255, 422, size -> approval().replace("manager", "m".repeat(size))),
                limit("100 years", 36_525, 422, size -> approval().replace("PT1H", size + "d")),
                limit("100", 100, 422, size -> approval("\"quorum\": " + size).replace("\"manager\"", users(200))),
                limit(
                        "200",
                        200,
                        422,
                        size -> approval("\"quorum\": \"all\"").replace("\"manager\"", users(Math.min(size, 1000)))),
                limit("editable", 100, 422, size -> editable(users(size))),
                limit("255", 255, 422, size -> editable(textOfBytes(size + 2))),
                limit("holidays", 1000, 422, LimitsTest::withHolidays),
                limit("form", 64 << 10, 413, size -> form("{\"title\":" + textOfBytes(size - 10) + "}")),
                limit("levels", 50, 422, size -> form("{\"not\":".repeat(size - 1) + "{}" + "}".repeat(size - 1))),
                limit("form", 1000, 422, size -> form("{\"pattern\":" + textOfBytes(size + 2) + "}")),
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

    static Stream<Arguments> actionLimits() {
        return Stream.of(
                limit("claim", 7, 422, size -> "{\"duration\": \"" + size + "d\"}"),
                limit("comment", 10_000, 422, size -> "{\"comment\": " + textOfBytes(size + 2) + "}"),
                limit("approve", 64 << 10, 413, size -> "{\"answers\": {\"a\":" + textOfBytes(size - 6) + "}}"),
                limit(
                        "approve",
                        64 << 10,
                        413,
                        size -> "{\"answers\": {}, \"edits\": {\"a\":" + textOfBytes(size - 6) + "}}"),
                limit("approve", 2000, 422, size -> "{\"answers\": {\"link\": " + textOfBytes(size + 2) + "}}"),
                limit(
                        "reschedule",
                        9999,
                        422,
                        year -> "{\"reason\": \"r\", \"expiresAt\": \"" + year + "-12-31T23:59:59Z\"}"));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("actionLimits")
    void anActionMayReachEachLimitButNotPassIt(String action, int limit, int status, IntFunction<String> body) {
        String path = suspensionOf(requestApproval(
                        "\"payload\": {\"a\": \"\"}, \"editable\": [\"a\"]",
                        "\"form\": {\"properties\": {\"link\": {\"format\": \"uri-reference\"}}}"))
                + "/" + action;

        assertThat(smallManager.post(path, body.apply(farPast(limit))).status()).isIn(413, 422);
        smallManager.post(path, body.apply(limit + 1)).expect(status);
        smallManager.post(path, body.apply(limit)).expect(200);
    }

    @Test
    void aHundredMayBeDecidedInBulk() {
        IntFunction<String> items = count -> IntStream.range(0, count)
                .mapToObj(i -> "{\"id\": \"" + new UUID(0, i) + "\"}")
                .collect(joining(",", "{\"items\": [", "]}"));

        smallManager.post("/bulk/approve", items.apply(50_000)).expect(422);
        smallManager.post("/bulk/approve", items.apply(101)).expect(422);
        smallManager.post("/bulk/approve", items.apply(100)).expect(200);
    }

    @Test
    void aDefinitionMayReachEachLimitButNotPassIt() {
        assertThat(JavaLimits.names())
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat(child.awaitLine("^Limit of " + name)).endsWith("[accepted, refused, refused]"));
    }

    @Test
    void aBodyLargerThanTheHeapIsRefusedUnread() throws IOException {
        try (RawConnection upload = new RawConnection(small)) {
            upload.sendHead("POST /api/v1/approvals", tenant + ":requester", "Content-Length: " + 1024 * MIB);

            assertThat(upload.readHead()).contains(" 413 ");
        }
    }

    @Test
    void aFloodOfTheCostliestBodiesStaysWithinTheHeap() {
        List<String> bodies = List.of(
                approval("\"payload\": [" + "{},".repeat(MIB / 3 - 2) + "{}]"),
                approval("\"payload\": {" + users(65_000).replace(",", ":0,") + ":0}"),
                approval().replace("\"manager\"", "\"a\",".repeat(MIB - 100) + "\"a\""),
                approval("\"escalations\": [" + "{},".repeat(MIB) + "{}]"));

        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

        for (String body : bodies) {
            HttpRequest.Builder request = HttpRequest.newBuilder(small.resolve("/api/v1/approvals"))
                    .timeout(Client.AWAIT_TIMEOUT)
                    .POST(BodyPublishers.ofString(body));
            List<CompletableFuture<HttpResponse<Void>>> replies = IntStream.range(0, 12)
                    .mapToObj(i -> request.setHeader("Authorization", "Bearer " + tenant + ":user-" + i)
                            .build())
                    .map(built -> http.sendAsync(built, BodyHandlers.discarding()))
                    .toList();

            assertThat(replies).map(reply -> reply.join().statusCode()).isSubsetOf(201, 413, 422, 503);
        }
        smallRequester.post("/approvals", approval()).expect(201);
    }

    @Test
    void aChunkedBodyHasTheSameLimit() {
        smallRequester
                .send("POST", "/approvals", chunked(bodyOfBytes(4 * MIB + 1)))
                .expectProblem(413, "too-large", "4 MiB");
        assertNothingStored();
        smallRequester.send("POST", "/approvals", chunked(bodyOfBytes(4 * MIB))).expect(201);
    }

    @Test
    void nestingFarBeyondTheLimitIsRefusedAlike() {
        smallRequester
                .post("/approvals", approval("\"payload\": " + nested(100_000)))
                .expectProblem(422, "invalid-input", "nested");
    }

    @Test
    void aCommentMayHaveTenThousandCharacters() {
        String approve = suspensionOf(requestApproval()) + "/approve";
        String longest = "🎼".repeat(10_000);

        smallManager
                .post(approve, "{\"comment\": \"" + longest + "!\"}")
                .expectProblem(422, "invalid-input", "comment", "10000");
        Response decided =
                smallManager.post(approve, "{\"comment\": \"" + longest + "\"}").expect(200);
        assertThat(decided.text("/decisions/0/comment")).isEqualTo(longest);
    }

    @Test
    void aReasonMayHaveTenThousandCharacters() {
        String cancel = "/executions/" + requestApproval().text("/id") + "/cancel";

        smallRequester
                .post(cancel, "{\"reason\": \"" + "r".repeat(10_001) + "\"}")
                .expectProblem(422, "invalid-input", "reason");
        smallRequester
                .post(cancel, "{\"reason\": \"" + "r".repeat(10_000) + "\"}")
                .expect(200);
    }

    @Test
    void aPageMayHaveAThousandItems() {
        smallManager.get("/suspensions?limit=2000000000").expectProblem(422, "invalid-input", "limit");
        smallManager.get("/suspensions?limit=1001").expectProblem(422, "invalid-input", "limit");
        smallManager.get("/suspensions?limit=1000").expect(200);
    }

    @Test
    void headersMayHaveSixteenKibibytes() {
        smallManager
                .withHeader("X-Padding", "x".repeat(15_000))
                .get("/executions")
                .expect(200);
        smallManager
                .withHeader("X-Padding", "x".repeat(17_000))
                .get("/executions")
                .expectProblem(431, "too-large", "16384");
    }

    private void assertLimit(String path, String named, int limit, int status, IntFunction<String> body) {
        smallRequester
                .post(path, body.apply(limit + 1))
                .expectProblem(status, status == 413 ? "too-large" : "invalid-input", named);
        assertThat(smallRequester.post(path, body.apply(farPast(limit))).status())
                .isIn(413, 422);
        assertNothingStored();
        smallRequester.post(path, body.apply(limit)).expect(201);
    }

    /** As far as a body can carry it, so that its own limit is what refuses it. */
    private static int farPast(int limit) {
        return limit >= 4 * MIB ? 2 * limit : (int) Math.min(100L * limit, 3 * MIB);
    }

    private Client as(String user) {
        return Client.of(small).withHeader("Authorization", "Bearer " + tenant + ":" + user);
    }

    private static String editable(String names) {
        return approval("\"payload\": {" + names.replace(",", ": 1,") + ": 1}", "\"editable\": [" + names + "]");
    }

    private static String form(String schema) {
        return approval("\"form\": " + schema);
    }

    private static String withHolidays(int count) {
        String dates = IntStream.range(0, count)
                .mapToObj(i -> "\"" + LocalDate.of(2030, 1, 1).plusDays(i) + "\"")
                .collect(joining(","));
        return approval("\"calendar\": {\"zone\": \"UTC\", \"holidays\": [" + dates + "]}")
                .replace("PT1H", "1 working day");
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
