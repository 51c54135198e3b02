package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.workflow.Branch;
import dev.fermata.workflow.ParallelSpec;
import dev.fermata.workflow.Workflow;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Where a parallel node leads when its branches end differently. The state says what each branch does. */
class BranchOutcomeTest {
    record Script(String first, String second) {
        String of(String branch) {
            return branch.equals("first") ? first : second;
        }
    }

    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void anEndOutweighsEveryWayOnAndWaysOnMustAgree() {
        Workflow<Script> flat = define("flat", BranchOutcomeTest::withFailurePath);
        Workflow<Script> nested = define(
                "nested",
                outer -> outer.branch("only", only -> only.parallel("inner", BranchOutcomeTest::withFailurePath)));
        Fermata fermata = instances.start(flat, nested);

        Map.of(
                        new Script("pay", "reject"), "rejected",
                        new Script("reject", "pay"), "rejected",
                        new Script("fail", "reject"), "rejected",
                        new Script("withdraw", "reject"), "withdrawn",
                        new Script("pay", "pay"), "paid",
                        new Script("join", "rework"), "reworked",
                        new Script("fail", "rework"), "reworked",
                        new Script("pay", "rework"), "branches-disagree",
                        new Script("pay", "fail"), "branches-disagree")
                .forEach((script, expected) -> {
                    assertThat(resultOf(fermata, flat, script)).as("%s", script).contains(expected);
                    assertThat(resultOf(fermata, nested, script))
                            .as("nested %s", script)
                            .contains(expected);
                });
    }

    @Test
    void withoutAFailurePathAFailedOrCancelledBranchFailsTheExecutionWhateverTheOthersDo() {
        Workflow<Script> plain = define("plain", BranchOutcomeTest::twoBranches);
        Fermata fermata = instances.start(plain);
        Execution execution = fermata.start(plain, new Script("pay", "sleep"));
        String sleeper = "select id from execution where branch and status = 'waiting'";
        eventually(
                () -> assertThat(instances.database.column(UUID.class, sleeper)).hasSize(1));

        fermata.executions()
                .cancel(instances.database.column(UUID.class, sleeper).get(0));

        assertThat(reach(fermata, execution, FAILED).error().orElseThrow().code())
                .isEqualTo("child-failed");
        assertThat(resultOf(fermata, plain, new Script("reject", "fail"))).startsWith("child-failed");
    }

    private static String resultOf(Fermata fermata, Workflow<Script> workflow, Script script) {
        Execution ended =
                fermata.executions().await(fermata.start(workflow, script).id(), AWAIT_TIMEOUT);
        return ended.error()
                .map(error -> error.code() + ": " + error.message())
                .or(ended::outcome)
                .orElseThrow();
    }

    private static Workflow<Script> define(String name, Consumer<ParallelSpec<Script>> branches) {
        return Workflow.define(
                name,
                1,
                Script.class,
                flow -> flow.parallel("both", branches)
                        .when(
                                "never",
                                script -> false,
                                never -> never.step("rework", script -> script).end("reworked"))
                        .step("pay", script -> script)
                        .end("paid"));
    }

    private static ParallelSpec<Script> withFailurePath(ParallelSpec<Script> parallel) {
        return twoBranches(parallel).ifFailed(failed -> failed.goTo("rework"));
    }

    private static ParallelSpec<Script> twoBranches(ParallelSpec<Script> parallel) {
        return parallel.waitForAll().branch("first", scripted("first")).branch("second", scripted("second"));
    }

    private static Branch<Script> scripted(String name) {
        return branch -> branch.when(name + "-pays", script -> script.of(name).equals("pay"), it -> it.goTo("pay"))
                .when(name + "-reworks", script -> script.of(name).equals("rework"), it -> it.goTo("rework"))
                .when(name + "-rejects", script -> script.of(name).equals("reject"), it -> it.end("rejected"))
                .when(name + "-withdraws", script -> script.of(name).equals("withdraw"), it -> it.end("withdrawn"))
                .when(name + "-fails", script -> script.of(name).equals("fail"), it -> it.fail("told-to", "Told to."))
                .when(name + "-sleeps", script -> script.of(name).equals("sleep"), it -> it.sleep(name, ofDays(1)));
    }
}
