package dev.fermata.postgres.approval;

import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.ScriptedQueue.message;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.ExcludedException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.workflow.Workflow;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Queues and schedules that start a workflow which excludes its initiator. */
class UnattendedStartTest {
    private record Claim(String by) {}

    private static final Timetable YEARLY = Timetable.cron("@yearly", ZoneOffset.UTC);
    private static final Signal<Claim> MORE = Signal.of("more", Claim.class);
    private static final Workflow<Claim> CLAIM = Workflow.define(
            "claim",
            1,
            Claim.class,
            flow -> flow.approval(
                            "review",
                            review -> review.rules(ApprovalRules.none().excludingInitiator())
                                    .ask(user("mia").and(user("ben")), ofDays(1))
                                    .onTimeoutReject()
                                    .ifRejected(rejected -> rejected.end("rejected")))
                    .awaitSignal("hear", MORE, wait -> wait.within(ofDays(1)).onTimeoutFail())
                    .end("paid"));

    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();

    @Test
    void oneThatNamesNobodyIsRefusedAtOnce() {
        Workflow<Claim> parent = Workflow.define(
                "parent",
                1,
                Claim.class,
                flow -> flow.subWorkflow("one", CLAIM, claim -> claim, child -> {})
                        .end("done"));
        String cause = "names no initiator, but claim v1, node \"review\", excludes the initiator";
        Fermata fermata = instances.start(parent, CLAIM);

        for (Workflow<Claim> workflow : List.of(CLAIM, parent)) {
            ScheduleSpec fixed = ScheduleSpec.of("fixed", YEARLY, StartRequest.of(workflow, new Claim("mia")));
            ScheduleSpec computed = ScheduleSpec.of("computed", YEARLY, workflow, slot -> new Claim("mia"));

            assertThatThrownBy(() -> Binding.from(queue).read(Claim.class).start(workflow))
                    .hasMessageContainingAll("test:invoices", cause);
            assertThatThrownBy(() -> instances.builder().schedule(computed)).hasMessageContainingAll("computed", cause);
            assertThatThrownBy(() -> instances.builder().schedule(fixed)).hasMessageContaining(cause);
            assertThatThrownBy(() -> fermata.schedules().create(fixed)).hasMessageContaining(cause);
        }
    }

    @Test
    void theInitiatorThatItNamesIsExcluded() {
        Fermata fermata = instances.start(instances
                .builder(CLAIM)
                .bind(Binding.from(queue).read(Claim.class).start(CLAIM, claim -> claim, claim -> Actor.of(claim.by())))
                .schedule(ScheduleSpec.of("yearly", YEARLY, CLAIM, slot -> new Claim("mia"))
                        .withInitiator(Actor.of("mia"))));

        queue.deliver(message("m1", "{\"by\": \"mia\"}"));
        fermata.schedules().runNow("yearly");

        eventually(() -> assertThat(executions(fermata)).hasSize(2));
        for (Execution execution : executions(fermata)) {
            UUID asked = suspensionOf(fermata, execution).id();
            assertThatThrownBy(() -> fermata.suspensions().approve(asked, Actor.of("mia")))
                    .isInstanceOf(ExcludedException.class);
        }
    }

    @Test
    void aStartThatOnlyTheMessageShowsIsParked() {
        Fermata fermata = instances.start(instances
                .builder(CLAIM)
                .bind(Binding.from(queue)
                        .read(Claim.class)
                        .signalOrStart(
                                claim -> StartRequest.of(CLAIM, claim).withKey("k"),
                                claim -> SignalRequest.of(MORE, claim))));

        queue.deliver(message("m1", "{\"by\": \"mia\"}"));

        eventually(() -> assertThat(fermata.messages()
                        .list(MessageQuery.parked(), PageRequest.first())
                        .items())
                .singleElement()
                .satisfies(parked -> assertThat(parked.error().orElseThrow()).contains("withInitiator")));
        assertThat(executions(fermata)).isEmpty();
    }

    private static List<Execution> executions(Fermata fermata) {
        return fermata.executions()
                .list(ExecutionQuery.all(), PageRequest.first())
                .items();
    }
}
