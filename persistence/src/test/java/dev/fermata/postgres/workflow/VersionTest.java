package dev.fermata.postgres.workflow;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.RUNNING;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.suspension.Suspension;
import dev.fermata.version.WorkflowVersion;
import dev.fermata.version.Workflows;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VersionTest {
    private static final Workflow<Note> V1 = version(1);
    private static final Workflow<Note> V2 = version(2);

    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void anExecutionStaysOnItsVersionAndNewOnesTakeTheNewest() {
        Fermata before = instances.start(V1);
        Execution old = startByName(before);
        Suspension asked = suspensionOf(before, old);
        before.close();

        Fermata after = instances.start(V1, V2);
        Execution fresh = startByName(after);
        after.suspensions().approve(asked.id(), MANAGER);
        after.suspensions().approve(suspensionOf(after, fresh).id(), MANAGER);

        assertThat(reach(after, old, COMPLETED).state(Note.class).marks()).containsExactly("v1");
        assertThat(reach(after, fresh, COMPLETED).state(Note.class).marks()).containsExactly("v2");
    }

    @Test
    void theReportCountsThisTenantsLiveExecutions() {
        Fermata fermata = instances.start(V1, V2);
        fermata.start(V1, Note.EMPTY);
        fermata.start(V1, Note.EMPTY);
        fermata.executions().cancel(fermata.start(V1, Note.EMPTY).id());
        fermata.tenant("other").start(V2, Note.EMPTY);

        assertThat(fermata.workflows().list(PageRequest.first()).items())
                .extracting(WorkflowVersion::version, WorkflowVersion::liveExecutions, WorkflowVersion::isHeld)
                .containsExactly(tuple(1, 2L, true), tuple(2, 0L, true));
        assertThat(fermata.tenant("other").workflows().list(PageRequest.first()).items())
                .map(WorkflowVersion::liveExecutions)
                .containsExactly(0L, 1L);
        assertThat(fermata.workflows().find("order", 3)).isEmpty();
    }

    @Test
    void aVersionThatLosesItsLastWorkerIsReportedAndItsExecutionsWait() {
        Fermata old = instances.start(V1);
        Execution execution = old.start(V1, Note.EMPTY);
        Suspension asked = suspensionOf(old, execution);
        Fermata current = instances.start(V2);
        instances.start(instances.builder(V1).workers(0));
        assertThat(first(current).isStranded()).isFalse();
        assertThat(current.health().warnings()).isEmpty();

        old.close();
        current.suspensions().approve(asked.id(), MANAGER);

        assertThat(first(current).isStranded()).isTrue();
        assertThat(first(current.tenant("other")).isStranded()).isFalse();
        assertThat(current.health().isReady()).isTrue();
        assertThat(current.health().warnings().get("versions"))
                .contains("order v1")
                .doesNotContain("v2");
        assertThat(current.executions().get(execution.id()).status()).isEqualTo(RUNNING);

        Fermata rescuer = instances.start(V1);
        reach(current, execution, COMPLETED);
        rescuer.close();

        assertThat(first(current).isHeld()).isFalse();
        assertThat(current.health().warnings()).isEmpty();
    }

    @Test
    void anInstanceCountsOnlyWhileItRenews() {
        Fermata silent = instances.start(instances.builder(V1).lease(ofHours(1)));
        instances.start(instances.builder(V2).lease(Duration.ofSeconds(3)));
        Fermata observer = instances.start();
        assertThat(first(observer).isHeld()).isTrue();

        instances.database.advanceClock(ofHours(1));

        assertThat(first(observer).isHeld()).isFalse();
        assertThat(first(silent).isHeld())
                .as("an instance knows that it is running")
                .isTrue();
        eventually(() -> assertThat(
                        observer.workflows().find("order", 2).orElseThrow().isHeld())
                .isTrue());
    }

    @Test
    void anInstanceWithoutTheClassesDrawsTheSameDiagram() {
        instances.start(V1).close();
        Workflows stored = instances.start().workflows();

        assertThat(stored.diagram("order", 1).toJson()).isEqualTo(V1.diagram().toJson());
        assertThat(stored.diagram("order", 1).toMermaid())
                .isEqualTo(V1.diagram().toMermaid());
        assertThatThrownBy(() -> stored.diagram("order", 2)).isInstanceOf(NotFoundException.class);
    }

    private static WorkflowVersion first(Tenant tenant) {
        return tenant.workflows().find("order", 1).orElseThrow();
    }

    private static Execution startByName(Tenant tenant) {
        return tenant.executions()
                .start(StartRequest.fromInput("order", Json.of(Note.EMPTY), Reviews.ADMIN))
                .value();
    }

    private static Workflow<Note> version(int number) {
        return Workflow.define(
                        "order",
                        number,
                        Note.class,
                        flow -> flow.approval(
                                        "review",
                                        review -> review.ask(user("manager"), TIMEOUT)
                                                .onTimeoutFail()
                                                .ifRejected(no -> no.end("rejected")))
                                .step("book", note -> note.mark("v" + number))
                                .end("booked"))
                .startableBy(Role.ADMIN, Note.class, (note, caller) -> note);
    }
}
