package dev.fermata.postgres.store;

import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.workflow.Workflow;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows with a word that this release does not know, as a newer one may write them during an upgrade. */
class UnreadableRowsTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    private final Fermata fermata = instances.start();
    private final List<Approval> approvals = Stream.of(1, 2, 3)
            .map(hours ->
                    fermata.approvals().request(Reviews.request(ofHours(hours))).value())
            .toList();

    @Test
    void aListPagesPastAnExecutionThatCannotBeRead() {
        UUID odd = approvals.get(1).id();
        instances.database.execute("update execution set status = 'hibernating' where id = ?", odd);

        List<Execution> listed = new ArrayList<>();
        Optional<PageRequest> request = Optional.of(PageRequest.first(1));
        while (request.isPresent()) {
            Page<Execution> page = fermata.executions().list(ExecutionQuery.all(), request.get());
            listed.addAll(page.items());
            request = page.next().map(PageRequest.first(1)::after);
        }

        assertThat(listed)
                .extracting(Execution::id)
                .containsExactlyInAnyOrder(
                        approvals.get(0).id(), approvals.get(2).id());
        assertThatThrownBy(() -> fermata.executions().get(odd)).hasMessageContaining("hibernating");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ballot", "ask"})
    void aFieldOfANewerReleaseHidesOnlyItsSuspension(String column) {
        UUID odd = approvals.get(0).suspension().id();
        instances.database.execute("update suspension set " + column + " = '{\"later\":true}' where id = ?", odd);

        assertThat(fermata.suspensions()
                        .list(SuspensionQuery.all(), PageRequest.first())
                        .items())
                .hasSize(2);
        assertThat(fermata.suspensions()
                        .inbox(InboxQuery.of(MANAGER), PageRequest.first())
                        .items())
                .hasSize(2);
        assertThatThrownBy(() -> fermata.suspensions().get(odd))
                .isNotInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("newer release", "later");
    }

    @Test
    void aFieldOfANewerReleaseHidesOnlyItsExecution() {
        instances.database.execute(
                "update execution set agenda = '{\"later\":true}' where id = ?",
                approvals.get(0).id());

        assertThat(fermata.executions()
                        .list(ExecutionQuery.all(), PageRequest.first())
                        .items())
                .hasSize(2);
    }

    @Test
    void aNoticeWithAFieldOfANewerReleaseIsKeptForItsInstances() {
        instances.database.execute("""
                create function later() returns trigger language plpgsql as $$ begin
                    new.body = left(new.body, -1) || ',"later":true}';
                    return new;
                end $$;
                create trigger later before insert on notice for each row execute function later()""");
        Workflow<Note> child = Workflow.define(
                "child", 1, Note.class, flow -> flow.step("a", note -> note).end("done"));
        Workflow<Note> parent = Workflow.define(
                "parent",
                1,
                Note.class,
                flow -> flow.subWorkflow("call", child, note -> note, sub -> {}).end("done"));
        Fermata instance = instances.start(parent, child);

        instance.start(parent, Note.EMPTY);

        Instances.eventually(
                () -> assertThat(instances.database.count("select count(*) from notice where failures > 0"))
                        .isOne());
    }

    @Test
    void aDecisionThatCannotBeReadHidesOnlyItsSuspensionFromAListButFailsAnExport() {
        fermata.suspensions().approve(approvals.get(0).suspension().id(), MANAGER);
        instances.database.execute("update decision set verdict = 'abstained'");

        assertThat(fermata.suspensions()
                        .list(SuspensionQuery.all(), PageRequest.first())
                        .items())
                .extracting(Suspension::executionId)
                .containsExactly(approvals.get(1).id(), approvals.get(2).id());
        assertThatThrownBy(() ->
                        fermata.evidence().exportExecution(approvals.get(0).id(), new ByteArrayOutputStream()))
                .hasMessageContaining("abstained");
    }
}
