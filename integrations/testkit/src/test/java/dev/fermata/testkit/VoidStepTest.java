package dev.fermata.testkit;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.execution.Execution;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.SimpleVoidStep;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.TransactionalStep;
import dev.fermata.workflow.TransactionalVoidStep;
import dev.fermata.workflow.VoidStep;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VoidStepTest {
    private static final SimpleVoidStep<String> SIMPLE = (SimpleStep<String>) state -> state + "a";
    private static final VoidStep<String> PLAIN = (Step<String>) (state, step) -> state + "b";
    private static final TransactionalVoidStep<String> IN_TRANSACTION =
            (TransactionalStep<String>) (state, step) -> state + "c";

    private final List<String> calls = new CopyOnWriteArrayList<>();

    // spotless:off
    private final Workflow<String> silent = Workflow.define("silent", 1, String.class, flow -> flow
            .step("reference", this::note)
            .undo(this::note)
            .step("context", (state, step) -> { note(step.node()); })
            .undo((state, undo) -> { note("undo " + undo.node()); })
            .transactionalStep("sql", (state, step) -> { note("auto-commit " + step.connection().getAutoCommit()); })
            .transactionalUndo((state, undo) -> { note("undo " + undo.connection().getAutoCommit()); })
            .sleep("wait", ofDays(1))
            .end("done"));

    private final Workflow<String> returning = Workflow.define("returning", 1, String.class, flow -> flow
            .step("simple", SIMPLE)
            .step("plain", PLAIN)
            .transactionalStep("sql", IN_TRANSACTION)
            .step("expression", state -> state.concat("d"))
            .step("overloaded", String::toUpperCase)
            .end("done"));
    // spotless:on

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(silent, returning);

    @Test
    void stepsAndUndosThatReturnNothingRunAndKeepTheState() {
        Execution execution = kit.start(silent, "order");
        kit.fermata().executions().cancel(execution.id());

        assertThat(kit.current(execution).state(String.class)).isEqualTo("order");
        assertThat(calls)
                .containsExactly("order", "context", "auto-commit false", "undo false", "undo context", "order");
    }

    @Test
    void aReturnedStateIsKeptWhateverTheStepIsDeclaredAs() {
        assertThat(kit.start(returning, "").state(String.class)).isEqualTo("ABCD");
    }

    private void note(String call) {
        calls.add(call);
    }
}
