package dev.fermata.server;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.Response;
import org.junit.jupiter.api.Test;

class SignalRoutesTest extends ApiTest {
    private static final String UNPAID = "{\"reference\": \"secret\"}";
    private static final String PAID =
            "{\"name\": \"paid\", \"key\": \"tx-1\", \"payload\": {\"reference\": \"tx-1\"}}";
    private static final String BY_KEY = "{\"workflow\": \"invoice\", \"key\": \"I-1\", \"signal\": " + PAID + "}";
    private static final String OR_START = BY_KEY.replaceFirst("}$", ", \"orStartWith\": " + UNPAID + "}");

    private final Client bank =
            server.signIn(tenant, Actor.of("bank").withGroups("finance").withRole(Role.STARTER));

    @Test
    void aSenderEndsTheWaitOnceAndIsShownNoState() {
        String execution = startInvoice();
        String wait = suspensionOf(awaitStatus(execution, "suspended"));
        Response pending = requester.get(wait).expect(200);
        assertThat(pending.text("/signal")).isEqualTo("paid");
        assertThat(pending.text("/ask")).isNull();

        Response sent = finance.post(execution + "/signals", PAID).expect(200);

        assertThat(sent.text("/status")).isEqualTo("accepted");
        assertThat(sent.body()).doesNotContain("secret");
        assertThat(awaitStatus(execution, "completed").text("/state/reference")).isEqualTo("tx-1");
        assertThat(requester.get("/suspensions?status=signalled").expect(200).items("id"))
                .containsExactly(pending.text("/id"));
        assertThat(finance.post(execution + "/signals", PAID).expect(200).text("/status"))
                .isEqualTo("repeated");
        finance.post(execution + "/signals", PAID.replace("tx-1", "tx-2")).expectProblem(409, "execution-ended");
        finance.get(execution).expect(404);
    }

    @Test
    void anIdempotencyKeyMakesAStartAndASignalSafeToRepeat() {
        String start = "{\"workflow\": \"invoice\", \"input\": " + UNPAID + "}";
        Client careful = bank.withHeader("Idempotency-Key", "once");
        String signals =
                "/executions/" + careful.post("/executions", start).expect(201).text("/id") + "/signals";
        String keyless = PAID.replace("\"key\": \"tx-1\", ", "");

        careful.post("/executions", start).expect(200);
        assertThat(careful.post(signals, keyless).expect(200).text("/status")).isEqualTo("accepted");
        assertThat(careful.post(signals, keyless).expect(200).text("/status")).isEqualTo("repeated");
    }

    @Test
    void onlyItsSendersAndAdminsMaySendASignal() {
        String signals = startInvoice() + "/signals";

        requester.post(signals, PAID).expectProblem(403, "forbidden", "may not send");
        manager.post(signals, PAID).expectProblem(404, "not-found");
        manager.post(signals, PAID.replace("paid", "payd")).expectProblem(404, "not-found");
        otherAdmin.post(signals, PAID).expectProblem(404, "not-found");

        assertThat(admin.post(signals, PAID).expect(200).text("/status")).isEqualTo("accepted");
    }

    @Test
    void aWrongSignalIsRefusedByName() {
        String signals = startInvoice() + "/signals";

        finance.post(signals, PAID.replace("paid", "payd"))
                .expectProblem(422, "invalid-input", "Did you mean \"paid\"?");
        finance.post(signals, PAID.replace("reference", "referenz")).expectProblem(422, "invalid-input", "referenz");
        finance.post(signals, "{\"name\": \"paid\"}").expectProblem(422, "invalid-input", "\"payload\" is required");
        finance.post("/signals", BY_KEY.replace("tx-1", "")).expectProblem(422, "invalid-input", "signal.key");
    }

    @Test
    void aSignalFindsItsExecutionByKeyAndAStrangerCannotTellThatTheKeyIsInUse() {
        String whileFree =
                manager.post("/signals", BY_KEY).expectProblem(404, "not-found").body();
        String execution = startInvoice();

        assertThat(manager.post("/signals", BY_KEY).body()).isEqualTo(whileFree);
        requester.post("/signals", BY_KEY).expectProblem(403, "forbidden");
        otherAdmin.post("/signals", BY_KEY).expectProblem(404, "not-found");

        assertThat(execution)
                .endsWith(finance.post("/signals", BY_KEY).expect(200).text("/executionId"));
        awaitStatus(execution, "completed");
    }

    @Test
    void oneCallSignalsOrStarts() {
        Response started = bank.post("/signals", OR_START).expect(201);
        String id = started.text("/executionId");

        assertThat(started.header("Location")).hasValue("/api/v1/executions/" + id);
        assertThat(awaitStatus("/executions/" + id, "completed").text("/state/reference"))
                .isEqualTo("tx-1");
        assertThat(bank.post("/signals", OR_START).expect(200).text("/executionId"))
                .isEqualTo(id);
        assertThat(otherAdmin.post("/signals", OR_START).expect(201).text("/executionId"))
                .isNotEqualTo(id);
    }

    @Test
    void toSignalOrStartTakesBothRightsWhetherOrNotTheKeyIsInUse() {
        finance.post("/signals", OR_START).expectProblem(403, "forbidden", "may not start");
        manager.post("/signals", OR_START).expectProblem(403, "forbidden", "may not send");
        assertNothingStored();

        startInvoice();

        finance.post("/signals", OR_START).expectProblem(403, "forbidden", "may not start");
        manager.post("/signals", OR_START).expectProblem(403, "forbidden", "may not send");
        assertThat(bank.post("/signals", OR_START).expect(200).text("/status")).isEqualTo("accepted");
    }

    @Test
    void aSignalWhoseWaitHasPassedIsAConflict() {
        String execution = start("retainer", UNPAID);
        finance.post(execution + "/signals", PAID).expect(200);
        awaitStatus(execution, "waiting");

        finance.post(execution + "/signals", PAID.replace("tx-1", "tx-2")).expectProblem(409, "signal-not-awaited");
    }

    @Test
    void aFullInboxIsAConflict() {
        String execution = start("fragile", "{\"name\": \"never mended\"}");
        String id = awaitStatus(execution, "stalled").text("/id");
        server.database().execute("update execution set workflow = 'invoice' where id = ?::uuid", id);
        server.database()
                .execute(
                        "insert into signal select ?::uuid, -n, 'paid', n, '{}' from generate_series(1, 1000) as n",
                        id);

        finance.post(execution + "/signals", PAID).expectProblem(409, "too-many-signals", "1000");
    }

    @Test
    void aWaitThatCannotBeExpiredShowsWhy() {
        Response execution = awaitStatus(startInvoice(), "suspended");
        assertThat(admin.get(suspensionOf(execution)).text("/sweepError")).isNull();
        server.database()
                .execute("update suspension set policy = '[]', timeout_behavior = 'branch' where tenant = ?", tenant);
        server.database().advanceClock(ofHours(1));

        assertThat(admin.post("/sweep").expect(200).text("/failed")).isEqualTo("1");

        assertThat(admin.get(suspensionOf(execution)).text("/sweepError")).contains("damaged");
    }

    private String startInvoice() {
        return "/executions/"
                + requester
                        .post("/executions", "{\"workflow\": \"invoice\", \"key\": \"I-1\", \"input\": " + UNPAID + "}")
                        .expect(201)
                        .text("/id");
    }
}
