package dev.fermata.workflow;

import static dev.fermata.identity.Assignees.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fermata.error.InvalidWorkflowException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkflowTest {
    @Test
    void reportsEveryProblemAtOnceWithTheNearestValidName() {
        Throwable thrown = catchThrowable(() -> Workflow.define(
                "expense",
                1,
                String.class,
                flow -> flow.step("check-policy", state -> state)
                        .timeout(Duration.ZERO)
                        .approval(
                                "review",
                                review -> review.ask(user("ada"), ofDays(-1))
                                        .onTimeoutFail()
                                        .ifRejected(rejected -> rejected.goTo("chek-policy")))
                        .when("done", String::isEmpty, yes -> yes.end("yes"), no -> no.goTo("done"))
                        .step("orphan", state -> state)
                        .end("never")));

        assertThat(((InvalidWorkflowException) thrown).problems())
                .containsExactly(
                        "expense v1, node \"check-policy\": The timeout must be positive (at least 1 ms), but is PT0S.",
                        "expense v1, node \"review\": The timeout must be positive (at least 1 ms), but is PT-24H.",
                        "expense v1, node \"review\": goTo(\"chek-policy\") names no node. Did you mean \"check-policy\"?",
                        "expense v1, node \"done\": It is in a loop of conditions alone, where the state never changes.",
                        "expense v1, node \"orphan\": Nothing leads here. Remove the node, or go to it.");
    }

    @Test
    void refusesBadNamesVersionsAndEmptyFlows() {
        assertThatThrownBy(() -> Workflow.define("fermata.mine", 0, String.class, flow -> flow.end("")))
                .hasMessageContainingAll("built-in", "version", "outcome", "but has 0");
        assertThatThrownBy(() -> Workflow.define(
                        "w",
                        1,
                        String.class,
                        flow -> flow.step("a", state -> state)
                                .step("a", state -> state)
                                .end("done")))
                .hasMessageContaining("same name");
    }

    @Test
    void aRejectedPathCannotBorrowAnotherFlowsEnding() {
        assertThatThrownBy(() -> Workflow.define(
                        "w",
                        1,
                        String.class,
                        flow -> flow.approval(
                                        "review",
                                        review -> review.ask(user("ada"), ofDays(1))
                                                .onTimeoutFail()
                                                .ifRejected(rejected -> flow.end("wrong")))
                                .end("done")))
                .hasMessageContaining("its own end");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | a.ask(who, day).onTimeoutFail().ifRejected(r -> r.end("no"))).end("yes")
            false | a.ask(who, day).onTimeoutFail().ifRejected(r -> r.end("no")))
            false | a.ask(who, day).ifRejected(r -> r.end("no"))).end("yes")
            false | a.ask(who, day).onTimeoutFail()).end("yes")
            false | a.ask(who, day).onTimeoutFail().ifRejected(r -> r.step("tell", s -> s))).end("yes")
            """)
    void onlyAFinishedFlowWithAFinishedApprovalCompiles(boolean compiles, String rest, @TempDir Path folder)
            throws IOException {
        Path source = Files.writeString(folder.resolve("Example.java"), """
                class Example {
                    Object define(dev.fermata.identity.Assignees who, java.time.Duration day) {
                        return dev.fermata.workflow.Workflow.define("w", 1, String.class, f -> f.approval("a", a -> %s);
                    }
                }""".formatted(rest));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        ByteArrayOutputStream messages = new ByteArrayOutputStream();

        int exit = javac.run(null, messages, messages, "-proc:none", source.toString());

        assertThat(exit == 0).as(messages.toString(UTF_8)).isEqualTo(compiles);
    }

    @Test
    void pausesDoubleUpToTheLongestAndJitterSpreadsThem() {
        RetryPolicy policy = RetryPolicy.attempts(9).withBackoff(ofSeconds(1), ofSeconds(5));

        assertThat(IntStream.of(1, 2, 3, 4, 10_000).mapToObj(policy.withJitter(0)::delayAfter))
                .containsExactly(ofSeconds(1), ofSeconds(2), ofSeconds(4), ofSeconds(5), ofSeconds(5));
        assertThat(Stream.generate(() -> policy.delayAfter(1)).limit(100).collect(toSet()))
                .hasSizeGreaterThan(10)
                .allSatisfy(pause -> assertThat(pause).isBetween(ofMillis(800), ofMillis(1_200)));
    }
}
