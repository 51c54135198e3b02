package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.WAITING;
import static dev.fermata.identity.Assignees.group;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.FINANCE;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.fermata.Fermata;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.Executions;
import dev.fermata.execution.SignalResult;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.json.Json;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SignalTest {
    record Payment(String reference) {}

    private static final Signal<Payment> PAID = Signal.of("paid", Payment.class).withSenders(group("finance"));

    @RegisterExtension
    final Instances instances = new Instances();

    private final Gate gate = new Gate();

    /** Collects payments until one says "close". */
    private final Workflow<Note> collect = Workflow.define(
            "collect",
            1,
            Note.class,
            flow -> flow.step("request", note -> {
                        gate.pass();
                        return note;
                    })
                    .awaitSignal(
                            "payment",
                            PAID,
                            wait -> wait.record((note, payment) -> note.mark(payment.reference()))
                                    .within(TIMEOUT)
                                    .onTimeout(late -> late.end("unpaid")))
                    .when("more", note -> !note.marks().contains("close"), more -> more.goTo("payment"))
                    .end("paid"));

    @Test
    void signalsThatComeBeforeTheWaitAreKeptAndConsumedOnceInOrder() throws Exception {
        Fermata fermata = instances.start(collect);
        Execution execution = fermata.start(collect, "K", Note.EMPTY);
        gate.awaitArrivals(1);

        fermata.executions().signal(execution.id(), paid("first").withKey("1"));
        fermata.executions().signal("collect", "K", paid("second"));
        gate.open();
        Suspension waiting = suspensionOf(fermata, execution);
        SignalResult repeat =
                fermata.executions().signal(execution.id(), paid("again").withKey("1"));
        fermata.executions().signal(execution.id(), paid("close"));

        assertThat(repeat.status()).isEqualTo(SignalResult.Status.REPEATED);
        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .containsExactly("first", "second", "close");
        assertThat(waiting.signal()).contains("paid");
        assertThat(fermata.suspensions().get(waiting.id()).status()).isEqualTo(SuspensionStatus.SIGNALLED);
        assertThat(history(fermata, execution.id())).containsOnlyOnce("step.completed");
    }

    @Test
    void aSignalThatHoldsTheLockAsTheExecutionSuspendsIsNotMissed() throws Exception {
        Fermata fermata = instances.start(collect);
        Execution execution = fermata.start(collect, Note.EMPTY);
        gate.awaitArrivals(1);
        Connection sender = instances.transaction();
        fermata.joining(sender).executions().signal(execution.id(), paid("close"));

        gate.open();
        sender.commit();

        reach(fermata, execution, COMPLETED);
        assertThat(history(fermata, execution.id())).doesNotContain("suspension.created");
    }

    @Test
    void signalsThatRaceWithTheEndAreConsumedRefusedOrShownAsUnconsumed() {
        gate.open();
        Fermata fermata = instances.start(collect);
        Execution execution = fermata.start(collect, Note.EMPTY);
        suspensionOf(fermata, execution);

        Map<String, CompletableFuture<SignalResult>> sent = Maps.toMap(
                List.of("a", "close", "b", "c"),
                reference ->
                        instances.inBackground(() -> fermata.executions().signal(execution.id(), paid(reference))));

        Set<String> accepted =
                Maps.filterValues(sent, result -> result.join().isAccepted()).keySet();
        List<String> consumed =
                reach(fermata, execution, COMPLETED).state(Note.class).marks();
        List<String> history = history(fermata, execution.id());
        assertThat(sent.values())
                .map(result -> result.join().status())
                .isSubsetOf(SignalResult.Status.ACCEPTED, SignalResult.Status.ENDED);
        assertThat(consumed).isSubsetOf(accepted).doesNotHaveDuplicates().endsWith("close");
        assertThat(Collections.frequency(history, "signal.received")).isEqualTo(accepted.size());
        assertThat(Collections.frequency(history, "signal.consumed")).isEqualTo(consumed.size());
        assertThat(fermata.executions().signal(execution.id(), paid("late")).status())
                .isEqualTo(SignalResult.Status.ENDED);
    }

    @Test
    void signalsBehindTheLastOneStayInTheHistoryAsReceivedAndNotConsumed() {
        Fermata fermata = instances.start(collect);
        Execution execution = fermata.start(collect, Note.EMPTY);
        List.of("a", "close", "b", "c")
                .forEach(reference -> fermata.executions().signal(execution.id(), paid(reference)));

        gate.open();

        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .containsExactly("a", "close");
        List<String> history = history(fermata, execution.id());
        assertThat(Collections.frequency(history, "signal.received")).isEqualTo(4);
        assertThat(Collections.frequency(history, "signal.consumed")).isEqualTo(2);
    }

    @Test
    void aSignalAfterTheDeadlineLosesEvenIfNoSweepHasRun() {
        gate.open();
        Fermata fermata = instances.start(collect);
        Execution execution = fermata.start(collect, Note.EMPTY);
        UUID wait = suspensionOf(fermata, execution).id();
        assertThatThrownBy(() -> fermata.suspensions().approve(wait, ADMIN)).isInstanceOf(NotAllowedException.class);
        instances.database.advanceClock(TIMEOUT);

        SignalResult late = fermata.executions().signal(execution.id(), paid("close"));

        assertThat(late.status()).isEqualTo(SignalResult.Status.ENDED);
        assertThat(late.execution().outcome()).contains("unpaid");
        assertThat(history(fermata, execution.id())).containsOnlyOnce("suspension.expired");
    }

    @Test
    void aSignalIsRefusedOnceNoPathLeadsToAWaitForIt() {
        // spotless:off
        Workflow<Note> once = Workflow.define("once", 1, Note.class, flow -> flow
                .awaitSignal("payment", PAID, wait -> wait.within(TIMEOUT).onTimeoutFail())
                .approval("check", check -> check.ask(group("finance"), TIMEOUT).onTimeoutFail()
                        .ifRejected(rejected -> rejected.goTo("payment")))
                .sleep("return-period", ofDays(30))
                .end("paid"));
        // spotless:on
        Fermata fermata = instances.start(once);
        Execution execution = fermata.start(once, Note.EMPTY);
        suspensionOf(fermata, execution);
        fermata.executions().signal(execution.id(), paid("first").withKey("1"));
        UUID check = suspensionOf(fermata, execution).id();
        assertThat(fermata.executions().signal(execution.id(), paid("in case")).status())
                .isEqualTo(SignalResult.Status.ACCEPTED);
        fermata.suspensions().approve(check, ADMIN);
        reach(fermata, execution, WAITING);

        for (Fermata sender : List.of(fermata, instances.start())) {
            Executions executions = sender.executions();
            assertThat(executions.signal(execution.id(), paid("late")).status())
                    .isEqualTo(SignalResult.Status.NOT_AWAITED);
            assertThat(executions
                            .signal(execution.id(), paid("first").withKey("1"))
                            .status())
                    .isEqualTo(SignalResult.Status.REPEATED);
        }
        assertThat(Collections.frequency(history(fermata, execution.id()), "signal.received"))
                .isEqualTo(2);
    }

    @Test
    void callsThatRaceToSignalOrStartMakeOneExecutionWithEverySignal() {
        Fermata fermata = instances.start(collect);

        List<Started<SignalResult>> answers = IntStream.range(0, 6)
                .mapToObj(i -> instances.inBackground(() -> fermata.executions()
                        .signalOrStart(
                                StartRequest.of(collect, Note.EMPTY.mark("input " + i))
                                        .withKey("K"),
                                paid("p" + i))))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        gate.open();

        assertThat(answers).filteredOn(Started::isNew).hasSize(1);
        Execution execution =
                fermata.executions().signal("collect", "K", paid("close")).execution();
        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .hasSize(8)
                .contains("p0", "p5");
    }

    @Test
    void aFullInboxRefusesMore() {
        Fermata fermata = instances.start(instances.builder(collect).workers(0));
        UUID id = fermata.start(collect, Note.EMPTY).id();
        instances.database.execute(
                "insert into signal select ?, -n, 'paid', n::text, '{}' from generate_series(1, 999) n", id);

        assertThat(fermata.executions().signal(id, paid("last")).status()).isEqualTo(SignalResult.Status.ACCEPTED);
        assertThat(fermata.executions().signal(id, paid("over")).status())
                .isEqualTo(SignalResult.Status.TOO_MANY_SIGNALS);
    }

    @Test
    void aSignalFromOutsideIsCheckedAgainstTheWorkflow() {
        Fermata fermata = instances.start(instances.builder(collect).workers(0));
        UUID id = fermata.executions()
                .start(StartRequest.of(collect, Note.EMPTY).withInitiator(MANAGER))
                .value()
                .id();
        Executions executions = fermata.executions();
        Json payment = Json.of(new Payment("r"));

        assertThatThrownBy(() -> executions.signal(id, SignalRequest.fromInput("paid", payment, MANAGER)))
                .isInstanceOf(NotAllowedException.class);
        assertThatThrownBy(() -> executions.signal(id, SignalRequest.fromInput("payd", payment, FINANCE)))
                .hasMessageContaining("Did you mean \"paid\"?");
        assertThatThrownBy(() -> executions.signal(
                        id, SignalRequest.fromInput("paid", Json.parse("{\"reference\":1}"), FINANCE)))
                .hasMessageContaining("must be a string");
        assertThatThrownBy(() -> fermata.tenant("other").executions().signal(id, paid("r")))
                .isInstanceOf(NotFoundException.class);
        assertThat(executions
                        .signal(id, SignalRequest.fromInput("paid", payment, FINANCE))
                        .isAccepted())
                .isTrue();
        assertThat(instances.database.count("select count(*) from signal")).isOne();
    }

    @Test
    void aSleepHoldsNoWorkerAndOutlivesItsInstance() {
        Workflow<Note> nap = Workflow.define(
                "nap",
                1,
                Note.class,
                flow -> flow.sleep("nap", ofDays(3))
                        .sleep("past", note -> Expiry.at(Instant.EPOCH))
                        .step("wake", note -> note.mark("awake"))
                        .end("done"));
        Fermata first = instances.start(nap);
        Execution execution = reach(first, first.start(nap, Note.EMPTY), WAITING);
        first.close();
        assertThat(instances.database.count(
                        "select count(*) from work where token is null and due_at > clock() + interval '71 hours'"))
                .isOne();

        instances.database.advanceClock(ofDays(3));

        Fermata second = instances.start(nap);
        reach(second, execution, COMPLETED);
        assertThat(history(second, execution.id()))
                .containsExactly(
                        "execution.started",
                        "sleep.started",
                        "sleep.ended",
                        "sleep.started",
                        "sleep.ended",
                        "step.completed",
                        "execution.completed");
    }

    private static SignalRequest paid(String reference) {
        return SignalRequest.of(PAID, new Payment(reference));
    }
}
