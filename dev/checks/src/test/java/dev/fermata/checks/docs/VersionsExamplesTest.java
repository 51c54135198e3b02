package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.json.Json;
import dev.fermata.testsupport.Repository;
import dev.fermata.version.Move;
import dev.fermata.version.MoveReport;
import dev.fermata.version.WorkflowVersion;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class VersionsExamplesTest extends ExampleTest {
    record OldRefund(int euros) {}

    record Refund(long cents, String currency) {}

    private final Workflow<OldRefund> v1 = refund(1, OldRefund.class, "review");
    private final Workflow<Refund> v2 = refund(2, Refund.class, "sign-off");

    @Test
    void aMoveLetsTheOldVersionRetire() {
        List<String> log = new ArrayList<>();
        try (Fermata fermata = Fermata.builder(store).register(v1, v2).start()) {
            UUID id = fermata.start(v1, new OldRefund(480)).id();
            fermata.executions().await(id, PATIENCE, ExecutionStatus.SUSPENDED);

            // spotless:off
            // example: docs/guides/versions.md
            Move move = Move.of(v1, v2, old -> new Refund(old.euros() * 100L, "EUR"))
                    .withNode("review", "sign-off");

            MoveReport rehearsal = fermata.workflows().dryRun(move, result -> log.add(result.detail()));
            if (rehearsal.stayed() == 0) {
                fermata.workflows().move(move, result -> log.add(result.detail()));
            }
            // end of example
            // spotless:on

            // spotless:off
            // example: docs/guides/versions.md
            WorkflowVersion old = fermata.workflows().find("refund", 1).orElseThrow();
            boolean canRetire = old.liveExecutions() == 0;
            // end of example
            // spotless:on

            assertThat(canRetire).isTrue();
            assertThat(log)
                    .containsExactly(
                            "It can move from \"review\" to \"sign-off\" of refund v2.",
                            "It has moved from \"review\" to \"sign-off\" of refund v2.");
            assertThat(fermata.executions().get(id).state(Refund.class)).isEqualTo(new Refund(48_000, "EUR"));
        }
    }

    @Test
    void thePageShowsTheDiagramThatIsExported() {
        try (Fermata fermata = Fermata.builder(store).register(v1).start()) {
            // spotless:off
            // example: docs/guides/versions.md
            String mermaid = v2.diagram().toMermaid();
            Json graph = fermata.workflows().diagram("refund", 1).toJson();
            // end of example
            // spotless:on

            assertThat(Repository.read(Repository.ROOT.resolve("docs/guides/versions.md")))
                    .contains(mermaid);
            assertThat(graph.toString()).contains("\"start\":\"review\"");
        }
    }

    private static <S> Workflow<S> refund(int version, Class<S> state, String approval) {
        return Workflow.define(
                "refund",
                version,
                state,
                flow -> flow.approval(
                                approval,
                                review -> review.ask(user("mia"), ofDays(2))
                                        .onTimeoutReject()
                                        .ifRejected(no -> no.end("rejected")))
                        .step("pay", refund -> refund)
                        .end("paid"));
    }
}
