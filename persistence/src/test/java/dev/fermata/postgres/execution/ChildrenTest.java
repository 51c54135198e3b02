package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static java.time.Duration.ofDays;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.Progress;
import dev.fermata.execution.StartRequest;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.Workflow;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChildrenTest {
    private static final Signal<String> GO = Signal.of("go", String.class);

    /** Waits for a signal that says how it is to end. */
    private static final Workflow<String> PUPPET = Workflow.define(
            "puppet",
            1,
            String.class,
            flow -> flow.awaitSignal(
                            "cue",
                            GO,
                            wait -> wait.record((name, how) -> name + " " + how)
                                    .within(ofDays(1))
                                    .onTimeoutFail())
                    .when(
                            "fails",
                            state -> state.endsWith("fail"),
                            failing -> failing.fail("told-to", "It was told to."))
                    .end("obeyed"));

    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void branchesThatFinishTogetherAreAllCountedAndMergedInDeclaredOrder() throws Exception {
        Gate gate = new Gate();
        Workflow<Note> checks = define(flow -> flow.parallel("checks", parallel -> {
                    for (String name : List.of("e", "d", "c", "b", "a")) {
                        parallel.branch(
                                name,
                                branch -> branch.step(name, note -> {
                                    gate.pass();
                                    return note.mark(name);
                                }),
                                ChildrenTest::withLastMark);
                    }
                })
                .step("after", note -> note.mark("after"))
                .end("done"));
        Fermata fermata = instances.start(checks);
        instances.start(checks);
        Execution execution = fermata.start(checks, Note.EMPTY);
        gate.awaitArrivals(5);

        gate.open();

        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .containsExactly("e", "d", "c", "b", "a", "after");
        assertThat(history(fermata, execution.id()))
                .containsExactly(
                        "execution.started",
                        "children.started",
                        "children.ended",
                        "step.completed",
                        "execution.completed");
    }

    @Test
    void aRejectionInOneBranchEndsTheWholeExecutionAndWithdrawsTheOtherRequest() {
        Workflow<Note> both = twoApprovals(rejected -> rejected.end("rejected"));
        Fermata fermata = instances.start(both);
        Execution execution = fermata.start(both, Note.EMPTY);

        fermata.suspensions().reject(pending(fermata, 2).get("legal").id(), MANAGER);

        Execution ended = reach(fermata, execution, COMPLETED);
        assertThat(ended.outcome()).contains("rejected");
        assertThat(ended.state(Note.class).decision().verdict()).isEqualTo(Verdict.REJECTED);
        pending(fermata, 0);
    }

    @Test
    void aBranchCanSendTheWholeExecutionBackForRework() {
        Workflow<Note> both = twoApprovals(rejected -> rejected.goTo("draft"));
        Fermata fermata = instances.start(both);
        Execution execution = fermata.start(both, Note.EMPTY);

        fermata.suspensions().reject(pending(fermata, 2).get("legal").id(), MANAGER);
        pending(fermata, 2).values().forEach(suspension -> fermata.suspensions().approve(suspension.id(), MANAGER));

        assertThat(reach(fermata, execution, COMPLETED).state(Note.class).marks())
                .containsExactly("draft", "draft", "signed");
    }

    @Test
    void theFirstFailureCancelsTheOthersAndFailsTheParent() {
        Workflow<Note> parent = define(
                flow -> flow.forEach("each", PUPPET, Note::marks, each -> {}).end("done"));
        Fermata fermata = instances.start(parent);
        Execution execution =
                fermata.start(parent, Note.EMPTY.mark("a").mark("b").mark("c"));

        tell(fermata, execution, 3, "b", "fail");

        Execution failed = reach(fermata, execution, FAILED);
        assertThat(failed.error().orElseThrow().message()).contains("told-to");
        assertThat(failed.progress()).contains(Progress.of(0, 0, 0, 0, 0, 1, 2));
    }

    @Test
    void waitingForAllLetsTheOthersFinishAndThenTakesTheFailurePath() {
        Workflow<Note> parent = define(flow -> flow.forEach(
                        "each",
                        PUPPET,
                        Note::marks,
                        each -> each.waitForAll()
                                .merge((note, child) -> note.mark(child.state() + ": "
                                        + child.outcome()
                                                .orElseGet(() -> child.error()
                                                        .orElseThrow()
                                                        .code())))
                                .ifFailed(failed -> failed.end("partly")))
                .end("done"));
        Fermata fermata = instances.start(parent);
        Execution execution = fermata.start(parent, Note.EMPTY.mark("a").mark("b"));

        tell(fermata, execution, 2, "b", "fail");
        eventually(() -> assertThat(fermata.executions().get(execution.id()).progress())
                .contains(Progress.of(0, 0, 1, 0, 0, 1, 0)));
        tell(fermata, execution, 2, "a", "pass");

        Execution ended = reach(fermata, execution, COMPLETED);
        assertThat(ended.outcome()).contains("partly");
        assertThat(ended.state(Note.class).marks()).endsWith("a pass: obeyed", "b fail: told-to");
    }

    @Test
    void cancellingReachesGrandchildrenWhoInheritTheTenantAndTheInitiator() {
        Workflow<Note> middle = Workflow.define(
                "middle",
                1,
                Note.class,
                flow -> flow.forEach("each", PUPPET, Note::marks, each -> {}).end("done"));
        Workflow<Note> top = define(
                flow -> flow.subWorkflow("sub", middle, note -> note, sub -> {}).end("done"));
        Tenant acme = instances.start(top).tenant("acme");
        Execution execution = acme.executions()
                .start(StartRequest.of(top, Note.EMPTY.mark("a").mark("b")).withInitiator(MANAGER))
                .value();
        eventually(() -> assertThat(acme.suspensions()
                        .list(SuspensionQuery.pending(), PageRequest.first())
                        .items())
                .hasSize(2));

        ExecutionChange result = acme.executions().cancel(execution.id());

        assertThat(result.execution().unwindingTo()).contains(CANCELLED);
        reach(acme, execution, CANCELLED);
        assertThat(acme.executions()
                        .list(ExecutionQuery.all().withReader(MANAGER), PageRequest.first())
                        .items())
                .extracting(Execution::status)
                .containsExactly(CANCELLED, CANCELLED, CANCELLED, CANCELLED);
    }

    @Test
    void noItemsIsDoneAtOnceAndTooManyStallBeforeAnyStarts() {
        Workflow<Note> parent = define(
                flow -> flow.forEach("each", PUPPET, Note::marks, each -> {}).end("done"));
        Fermata fermata = instances.start(parent);

        reach(fermata, fermata.start(parent, Note.EMPTY), COMPLETED);
        Execution stalled =
                reach(fermata, fermata.start(parent, new Note(Collections.nCopies(1_001, "x"), null)), STALLED);

        assertThat(stalled.error().orElseThrow().message()).contains("1001 items", "Use a batch");
        assertThat(instances.database.count("select count(*) from execution")).isEqualTo(2);
    }

    @Test
    void whatChildrenCannotDoIsRefusedWhenTheWorkflowIsDefined() {
        assertThatThrownBy(() -> define(flow -> flow.parallel(
                                "p",
                                parallel -> parallel.branch(
                                                "one",
                                                branch -> branch.awaitSignal(
                                                        "wait",
                                                        GO,
                                                        wait -> wait.within(TIMEOUT)
                                                                .onTimeoutFail()))
                                        .branch("empty", branch -> {}))
                        .goTo("wait")))
                .hasMessageContainingAll(
                        "Signals do not reach", "\"empty\" has no node", "leads into a parallel branch");
        assertThatThrownBy(() -> Stream.iterate(
                                PUPPET,
                                child -> Workflow.define(
                                        "outer",
                                        child.version() + 1,
                                        String.class,
                                        flow -> flow.subWorkflow("sub", child, state -> state, sub -> {})
                                                .end("done")))
                        .limit(12)
                        .forEach(workflow -> assertThat(workflow.version()).isLessThan(12)))
                .hasMessageContaining("at most 10 levels deep");
    }

    private static Workflow<Note> twoApprovals(Route<Note> ifLegalRejects) {
        return define(flow -> flow.step("draft", note -> note.mark("draft"))
                .parallel(
                        "reviews",
                        parallel -> parallel.branch(
                                        "legal",
                                        branch -> branch.approval(
                                                "legal",
                                                legal -> legal.ask(user("manager"), TIMEOUT)
                                                        .onTimeoutFail()
                                                        .record(Note::decided)
                                                        .ifRejected(ifLegalRejects)),
                                        (note, legal) -> note.decided(legal.decision()))
                                .branch(
                                        "security",
                                        branch -> branch.approval(
                                                "security",
                                                security -> security.ask(user("manager"), TIMEOUT)
                                                        .onTimeoutFail()
                                                        .ifRejected(rejected -> rejected.end("unsafe")))))
                .step("sign", note -> note.mark("signed"))
                .end("done"));
    }

    private static Map<String, Suspension> pending(Fermata fermata, int count) {
        Supplier<List<Suspension>> list = () -> fermata.suspensions()
                .list(SuspensionQuery.pending(), PageRequest.first())
                .items();
        eventually(() -> assertThat(list.get()).hasSize(count));
        return list.get().stream().collect(toMap(Suspension::node, suspension -> suspension));
    }

    private static void tell(Fermata fermata, Execution parent, int count, String name, String how) {
        Supplier<List<Execution>> children = () -> fermata.executions()
                .list(ExecutionQuery.all().withParentId(parent.id()), PageRequest.first())
                .items();
        eventually(() -> assertThat(children.get()).hasSize(count));
        children.get().stream()
                .filter(child -> child.state(String.class).equals(name))
                .forEach(child -> fermata.executions().signal(child.id(), SignalRequest.of(GO, how)));
    }

    private static Note withLastMark(Note note, Note branch) {
        return note.mark(branch.marks().get(branch.marks().size() - 1));
    }

    private static Workflow<Note> define(Route<Note> flow) {
        return Workflow.define("parent", 1, Note.class, flow);
    }
}
