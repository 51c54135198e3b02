package dev.fermata.workflow;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.internal.workflow.definition.Definition;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamedPathTest {
    private static final Route<String> RELEASE =
            path -> path.step("release", state -> state).end("declined");

    @Test
    void aPathGivesTheSameGraphWhereverItIsWritten() {
        Workflow<String> inline = define(flow -> review(flow, RELEASE).end("paid"));
        Workflow<String> before = define(flow ->
                review(flow.path("decline", RELEASE), no -> no.goTo("decline")).end("paid"));
        Workflow<String> after = define(flow ->
                review(flow, no -> no.goTo("decline")).path("decline", RELEASE).end("paid"));

        assertThat(List.of(before, after))
                .extracting(workflow -> Definition.of(workflow).shape())
                .containsOnly(Definition.of(inline).shape());
    }

    @Test
    void aPathMayLeadBackOrOnToAnother() {
        Workflow<String> workflow = define(flow -> review(flow, no -> no.goTo("revise"))
                .path(
                        "revise",
                        path -> path.step("revise", state -> state)
                                .when("hopeless", String::isEmpty, yes -> yes.goTo("decline"))
                                .path("decline", RELEASE)
                                .goTo("review"))
                .end("paid"));

        assertThat(Definition.of(workflow).graph().nodes().keySet())
                .containsExactly("review", "revise", "hopeless", "release");
    }

    @Test
    void aBranchLeavesItsParallelNodeForAPath() {
        Workflow<String> viaPath = define(flow -> inBranch(flow, branch -> review(branch, no -> no.goTo("decline")))
                .path("decline", RELEASE)
                .end("paid"));
        Workflow<String> viaNode = define(flow -> inBranch(flow, branch -> review(branch, no -> no.goTo("release")))
                .path("decline", RELEASE)
                .end("paid"));

        assertThat(Definition.of(viaPath).shape())
                .isEqualTo(Definition.of(viaNode).shape());
        assertThat(problems(flow -> inBranch(
                                flow, branch -> review(branch, RELEASE).path("inner", RELEASE))
                        .end("paid")))
                .containsExactly(
                        "w v1: The path \"inner\" is inside a parallel branch. Define it outside the parallel node.");
    }

    @Test
    void aMisspeltPathIsSuggestedAndShownAsUnused() {
        assertThat(problems(flow -> review(flow, no -> no.goTo("declin"))
                        .path("decline", RELEASE)
                        .end("paid")))
                .containsExactly(
                        "w v1, node \"review\": goTo(\"declin\") names no node. Did you mean \"decline\"?",
                        "w v1, node \"release\": Nothing leads here. Remove the node, or go to it.");
    }

    @Test
    void aPathNeedsANodeAndANameOfItsOwn() {
        Route<String> other = path -> path.step("other", state -> state).end("no");

        assertThat(problems(flow -> review(flow, RELEASE)
                        .path("empty", path -> path.end("no"))
                        .end("paid")))
                .containsExactly("w v1: The path \"empty\" has no node. Write its ending in place of each goTo.");
        assertThat(problems(flow -> review(flow, no -> no.goTo("p"))
                        .path("p", RELEASE)
                        .path("p", other)
                        .end("paid")))
                .contains("w v1: The path \"p\" is defined twice. Rename one of them.");
        assertThat(problems(flow -> review(flow, no -> no.goTo("review"))
                        .path("review", RELEASE)
                        .end("paid")))
                .containsExactly(
                        "w v1: The path \"review\" has the name of a node other than its first. Rename one of them.");
    }

    @Test
    void aWorkflowDoesNotStartAtAPath() {
        assertThat(problems(flow -> flow.path(
                                "a", path -> path.step("a", state -> state).goTo("b"))
                        .path("b", RELEASE)
                        .goTo("b")))
                .contains("w v1: A workflow starts at the first node of its own flow, but that flow has none.");
    }

    private static Flow<String> review(Flow<String> flow, Route<String> rejected) {
        return flow.approval(
                "review",
                review -> review.ask(user("ada"), ofDays(1)).onTimeoutFail().ifRejected(rejected));
    }

    private static Flow<String> inBranch(Flow<String> flow, Branch<String> branch) {
        return flow.parallel(
                "both", both -> both.branch("one", branch).branch("two", two -> two.step("two", state -> state)));
    }

    private static Workflow<String> define(Route<String> flow) {
        return Workflow.define("w", 1, String.class, flow);
    }

    private static List<String> problems(Route<String> flow) {
        return catchThrowableOfType(InvalidWorkflowException.class, () -> define(flow))
                .problems();
    }
}
