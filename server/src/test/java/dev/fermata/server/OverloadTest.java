package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.server.fixture.Forms;
import dev.fermata.server.fixture.RawConnection;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.TestServer;
import dev.fermata.server.internal.http.Limit;
import dev.fermata.server.internal.mail.LinkToken;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Fills each limit of a small server with requests that the test holds. A caller's share is 3 of 4, or 1 of 2. */
class OverloadTest extends ApiTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";
    private static final String CONTINUE = "Expect: 100-continue";
    private static final int MIB = 1 << 20;

    private final CountDownLatch release = new CountDownLatch(1);
    private final AtomicInteger held = new AtomicInteger();
    private final AtomicInteger seen = new AtomicInteger();
    private final List<RawConnection> wires = new ArrayList<>();
    private final Suspensions suspensions = server.fermata().tenant(tenant).suspensions();
    private final FermataServer node = FermataServer.builder(server.fermata(), this::authenticate)
            .port(0)
            .secret(SECRET)
            .capacity(Capacity.standard()
                    .withReads(2)
                    .withWrites(2)
                    .withQueuedRequests(2)
                    .withLongPolls(4)
                    .withExports(2)
                    .withBodyMebibytes(6)
                    .withIdleConnections(20))
            .start();

    @AfterEach
    void stopInstance() throws IOException {
        release.countDown();
        for (RawConnection rawConnection : wires) {
            rawConnection.close();
        }
        node.close();
    }

    @Test
    void pastItsSeatsAndItsQueueTheServerRefusesButStillDecidesAndThenRecovers() {
        List<CompletableFuture<Response>> taken = new ArrayList<>();
        List<Function<Client, CompletableFuture<Response>>> kinds =
                List.of(client -> client.getAsync("/executions"), client -> client.postAsync("/approvals", approval()));
        CookieClient browser = signedInBrowser();
        for (var send : kinds) {
            for (String caller : List.of("held-ann", "held-bob")) {
                int before = held.get();
                taken.add(send.apply(as(caller)));
                awaitThat(() -> held.get() > before);
                // Of two more, whichever comes first waits.
                var first = send.apply(as(caller));
                var second = send.apply(as(caller));
                Response refused = first.applyToEither(second, reply -> reply).join();
                assertRefused(refused, 429, "too-many-requests");
                taken.add(first.isDone() ? second : first);
            }
            assertRefused(send.apply(as("cem")).join(), 503, "overloaded");
        }
        assertThat(held).hasValue(4);

        assertDecisionsAndProbesGoThrough(browser);

        release.countDown();
        assertThat(taken).allSatisfy(reply -> assertThat(reply.join().status()).isIn(200, 201));
        assertThat(admin.get("/executions").items("id")).hasSize(4 + 3);
        assertThat(node.api.serverState().rejectionCounts().count(Limit.WRITES)).isEqualTo(3);
        as("cem").get("/executions").expect(200);
    }

    @Test
    void oneCallerCannotTakeEverySeat() {
        CompletableFuture<?> seated = as("held-ann").getAsync("/executions");
        awaitThat(() -> held.get() == 1);
        assertThat(seated).isNotDone();
        CompletableFuture.anyOf(
                        as("held-ann").getAsync("/executions"), as("held-ann").getAsync("/executions"))
                .join();

        as("bob").get("/executions").expect(200);
        assertThat(held).hasValue(1);
    }

    @Test
    void halfSentHeadersAndBodiesHoldNoSeatAndMakeWayForNewConnections() throws IOException {
        String approve = "POST /api/v1" + suspensionOf(requestApproval()) + "/approve";
        RawConnection oldest = wire().send(approve + " HTTP/1.1\r\nHost: loc");
        for (int i = 0; i < 40; i++) {
            wire().send(approve + " HTTP/1.1\r\nHost: loc");
            assertThat(wire().sendHead(approve, "user-" + i, "Content-Length: 2", CONTINUE)
                            .readHead())
                    .contains(" 100 ");
        }
        RawConnection newest = wires.get(wires.size() - 1).send("{");

        oldest.awaitEnd();
        assertThat(node.api.serverState().rejectionCounts().count(Limit.IDLE_CONNECTIONS))
                .isGreaterThanOrEqualTo(60);
        assertThat(newest.send("}").readHead()).contains(" 200 ");
        assertDecisionsAndProbesGoThrough(signedInBrowser());
    }

    @Test
    void largeBodiesHaveABudgetThatDecisionsDoNotShare() throws IOException {
        String large = approval() + " ".repeat(MIB);
        RawConnection upload = beginUpload("ann", 4 * MIB);
        assertRefused(as("ann").post("/approvals", large), 429, "too-many-requests");
        beginUpload("bob", 2 * MIB);

        assertRefused(as("cem").post("/approvals", large), 503, "overloaded");
        assertNothingStored();
        Response page = new CookieClient(node.uri()).send("POST", "/sign-in", "token=" + "x".repeat(MIB));
        assertThat(page.expect(503).header("Retry-After")).isPresent();
        as("cem").post("/approvals", approval()).expect(201);
        as("ann")
                .post(suspensionOf(requestApproval()) + "/approve", "{}" + " ".repeat(MIB))
                .expect(200);
        assertDecisionsAndProbesGoThrough(signedInBrowser());

        upload.close();
        awaitThat(() -> as("ann").post("/approvals", large).status() == 201);
    }

    @Test
    void slowBodiesOfDecisionsGiveWayToANewOne() {
        String approve = suspensionOf(requestApproval()) + "/approve";
        beginUpload("/bulk/approve", "ann", 4 * MIB);
        beginUpload("/bulk/approve", "bob", 2 * MIB);

        as("manager").post(approve, "{}" + " ".repeat(MIB)).expect(200);
    }

    @Test
    void aLargeBodyFromAnUnknownCallerIsRefusedBeforeItIsSent() {
        RawConnection upload = wire().sendHead("POST /api/v1/approvals", "unknown", "Content-Length: " + 4 * MIB);

        assertThat(upload.readHead()).contains(" 401 ");
    }

    @Test
    void aChunkedBodyThatComesLateAndTurnsOutLargeIsRead() {
        RawConnection upload = wire().sendHead("POST /api/v1/approvals", "ann", "Transfer-Encoding: chunked", CONTINUE);
        upload.readHead();
        String body = approval() + " ".repeat(MIB);

        upload.send(Integer.toHexString(body.length()) + "\r\n" + body + "\r\n0\r\n\r\n");

        assertThat(upload.readHead()).contains(" 201 ");
    }

    @Test
    void longPollsHoldNoSeatAndAreLimited() {
        Response pending = requestApproval();
        String poll = "/approvals/" + pending.text("/id") + "?wait=60s";
        List<CompletableFuture<Response>> polls = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            polls.add(beginPoll("ann", poll));
        }
        assertRefused(as("ann").get(poll), 429, "too-many-requests");
        polls.add(beginPoll("bob", poll));

        assertRefused(as("cem").get(poll), 503, "overloaded");
        assertThat(as("cem").post("/approvals?wait=60s", approval()).expect(201).text("/status"))
                .isEqualTo("pending");
        assertDecisionsAndProbesGoThrough(signedInBrowser());

        as("manager").post(suspensionOf(pending) + "/approve").expect(200);
        assertThat(polls)
                .allSatisfy(reply -> assertThat(reply.join().text("/status")).isEqualTo("approved"));
        String again = "/approvals/" + requestApproval().text("/id") + "?wait=1ms";
        awaitThat(() -> as("ann").get(again).status() == 200);
    }

    @Test
    void slowReadersHoldNoSeatAndAreLimited() throws IOException {
        // More than the sockets' buffers take.
        for (int i = 0; i < 8; i++) {
            Response large = requestApproval("\"payload\": \"" + "x".repeat(MIB - 2) + "\"");
            manager.post(suspensionOf(large) + "/approve").expect(200);
        }
        String export = "/evidence/decisions?from=2020-01-01T00:00:00Z&until=2999-01-01T00:00:00Z";
        RawConnection exporting = beginReading("ann", export);
        assertRefused(as("ann").get(export), 429, "too-many-requests");
        beginReading("bob", export);
        assertRefused(as("cem").get(export), 503, "overloaded");

        for (int i = 0; i < 5; i++) {
            beginReading("ann", "/suspensions");
        }
        awaitThat(() -> node.api.serverState().rejectionCounts().count(Limit.SLOW_READERS) > 0);
        as("ann").get("/substitutions").expect(200);
        assertDecisionsAndProbesGoThrough(signedInBrowser());

        exporting.close();
        awaitThat(() -> as("ann").get(export.replace("2999", "2021")).status() == 200);
    }

    private void assertDecisionsAndProbesGoThrough(CookieClient browser) {
        Suspension byApi = pending();
        Suspension byInbox = pending();
        Suspension byLink = pending();
        String link = LinkToken.pathFor(Sealer.of(SECRET), tenant, "manager", byLink, TestServer.MANAGERS_ADDRESS);
        CookieClient mailReader = new CookieClient(node.uri());

        as("manager").post("/suspensions/" + byApi.id() + "/approve").expect(200);
        String csrf = Forms.csrfIn(browser.get("/requests/" + byInbox.id()));
        browser.send(
                "POST",
                "/inbox",
                "verdict=approved&csrf=" + csrf + "&request=" + byInbox.id() + "&digest-" + byInbox.id() + "="
                        + byInbox.payloadDigest());
        mailReader.get(link).expect(200);
        mailReader
                .send("POST", link, "verdict=approved&digest=" + byLink.payloadDigest())
                .expect(303);

        assertThat(Stream.of(byApi, byInbox, byLink))
                .map(decided -> suspensions.find(decided.id()).orElseThrow().status())
                .containsOnly(SuspensionStatus.APPROVED);
        as("anyone").atRoot().get("/health/live").expect(200);
        as("anyone").atRoot().get("/health/ready").expect(200);
    }

    private static void assertRefused(Response response, int status, String code) {
        assertThat(response.expectProblem(status, code, "nothing was done").header("Retry-After"))
                .hasValue("2");
    }

    private Suspension pending() {
        return suspensions
                .find(UUID.fromString(requestApproval().text("/suspensionId")))
                .orElseThrow();
    }

    private CookieClient signedInBrowser() {
        CookieClient browser = new CookieClient(node.uri());
        browser.send("POST", "/sign-in", "token=manager").expect(303);
        return browser;
    }

    /** The server asks for the body once it has made room for it. */
    private RawConnection beginUpload(String caller, int bytes) {
        return beginUpload("/approvals", caller, bytes);
    }

    private RawConnection beginUpload(String path, String caller, int bytes) {
        RawConnection upload = wire().sendHead("POST /api/v1" + path, caller, "Content-Length: " + bytes, CONTINUE);
        assertThat(upload.readHead()).contains(" 100 ");
        return upload.send("{");
    }

    /** A caller has one seat here, so their second request runs only when the first has begun to wait. */
    private CompletableFuture<Response> beginPoll(String caller, String path) {
        int before = seen.get();
        CompletableFuture<Response> poll = as(caller).getAsync(path);
        awaitThat(() -> seen.get() > before);
        as(caller).get("/substitutions").expect(200);
        return poll;
    }

    private RawConnection beginReading(String caller, String path) {
        RawConnection reader = wire().sendHead("GET /api/v1" + path, caller);
        assertThat(reader.readHead()).contains(" 200 ");
        return reader;
    }

    private RawConnection wire() {
        wires.add(new RawConnection(node.uri()));
        return wires.get(wires.size() - 1);
    }

    private Client as(String user) {
        return Client.of(node.uri()).withHeader("Authorization", "Bearer " + user);
    }

    /** A token is its admin's name. One that begins with "held" keeps its seat until the test releases it. */
    private Optional<Caller> authenticate(String token) {
        seen.incrementAndGet();
        if (token.startsWith("held")) {
            held.incrementAndGet();
            Uninterruptibles.awaitUninterruptibly(release);
        }
        return Optional.of(Caller.of(tenant, Actor.of(token).withRole(Role.ADMIN)))
                .filter(caller -> !token.equals("unknown"));
    }

    private static void awaitThat(Callable<Boolean> condition) {
        await().atMost(Client.AWAIT_TIMEOUT).pollInterval(Duration.ofMillis(10)).until(condition);
    }
}
