package dev.fermata.testkit;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.execution.Execution;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.Workflow;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReplacingTest {
    record Sign(CharSequence name) implements Step<String> {
        @Inject
        Sign {}

        @Override
        public String run(String state, StepContext context) {
            return state + " " + name;
        }
    }

    // spotless:off
    private final Workflow<String> child = Workflow.define("child", 1, String.class, flow -> flow
            .step("sign", Sign.class)
            .end("done"));

    private final Workflow<String> parent = Workflow.define("parent", 1, String.class, flow -> flow
            .step("reserve", state -> state + " reserved")
            .undo(state -> state + " released")
            .subWorkflow("child", child, state -> state, result -> result.merge((state, ended) -> ended.state()))
            .sleep("wait", ofDays(1))
            .step("ship", state -> state + " shipped")
            .end("done"));

    private final Workflow<String> forked = Workflow.define("forked", 1, String.class, flow -> flow
            .parallel("both", both -> both
                    .branch("left", left -> left.step("a", state -> "a"), String::concat)
                    .branch("right", right -> right.step("b", state -> "b"), String::concat))
            .end("done"));
    // spotless:on

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(parent, forked)
            .withModule(binder -> binder.bind(CharSequence.class).toInstance("signed"));

    @Test
    void aChildsStepIsReplacedAndTheOthersStay() {
        kit.replaceStep(child, "sign", (state, context) -> state + " forged at " + context.node());

        assertThat(kit.start(parent, "order").state(String.class)).isEqualTo("order reserved forged at sign");
    }

    @Test
    void aStepInABranchIsReplacedByItsName() {
        kit.replaceStep(forked, "b", state -> "z");

        assertThat(kit.start(forked, "").state(String.class)).isEqualTo("az");
    }

    @Test
    void aReplacementInMidTestHoldsThroughDowntime() {
        Execution order = kit.start(parent, "order");
        kit.replaceStep(parent, "ship", state -> state + " lost");

        kit.downFor(ofDays(1));

        assertThat(kit.current(order).state(String.class)).isEqualTo("order reserved signed lost");
    }

    @Test
    void anUndoIsReplacedApartFromItsStep() {
        kit.replaceUndo(parent, "reserve", state -> state + " kept");
        Execution order = kit.start(parent, "order");

        kit.fermata().executions().cancel(order.id());

        assertThat(kit.current(order).state(String.class)).isEqualTo("order reserved signed kept");
    }

    @Test
    void aWrongNameGetsTheNearestRightOne() {
        assertThatThrownBy(() -> kit.replaceStep(parent, "shipp", state -> state))
                .hasMessage("parent v1 has no step \"shipp\". Did you mean \"ship\"?");
        assertThatThrownBy(() -> kit.replaceUndo(parent, "ship", state -> state))
                .hasMessageStartingWith("parent v1 has no step \"ship\" with an undo.");
    }

    @Test
    void aWorkflowThatTheKitDoesNotHoldIsRefused() {
        Workflow<String> newer = Workflow.define(
                "parent",
                2,
                String.class,
                flow -> flow.step("ship", state -> state).end("done"));
        kit.replaceStep(newer, "ship", state -> state);

        assertThatThrownBy(kit::fermata).hasMessageContaining("parent v2 is not registered");
    }
}
