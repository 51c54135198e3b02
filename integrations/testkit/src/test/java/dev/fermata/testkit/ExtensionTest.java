package dev.fermata.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.fermata.embedded.LocalPostgres;
import dev.fermata.queue.Binding;
import dev.fermata.workflow.Workflow;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Runs a user's tests, some of which fail, and looks at what the user would see. */
class ExtensionTest {
    private static final Workflow<String> NAP = Workflow.define(
            "nap",
            1,
            String.class,
            flow -> flow.step("yawn", state -> state).sleep("doze", ofDays(1)).end("rested"));

    private record Run(List<String> failures, String output) {}

    @Test
    void aTestThatFailsPrintsItsHistory() {
        Run run = run(UsersTests.class, "fails");

        assertThat(run.failures()).containsExactly("As planned");
        assertThat(run.output())
                .containsSubsequence(
                        "fails() failed with the clock at 2020-01-03T00:00:00Z",
                        "nap v1",
                        "is completed",
                        "state \"Ada\"",
                        "2020-01-01T00:00:00Z step.completed",
                        "yawn",
                        "2020-01-02T00:00:00Z sleep.ended");
    }

    @Test
    void anEngineThatNeverGetsIdleFailsTheTestAndTheClockStaysWhereItWas() {
        Run run = run(Impatient.class, "blocks");

        assertThat(run.failures())
                .singleElement()
                .asString()
                .contains("not idle after PT2S", "node \"yawn\" of nap", "withPatience");
        assertThat(run.output()).contains("clock at 2020-01-01T00:00:00Z");
    }

    @Test
    void aTestThatPassesOnTheUsersServerPrintsNothingAndLeavesNothing() throws SQLException {
        try (LocalPostgres postgres = LocalPostgres.startTemporary()) {
            OnOwnServer.server = postgres;

            assertThat(run(OnOwnServer.class, "passes")).isEqualTo(new Run(List.of(), ""));

            try (Connection connection = postgres.dataSource().getConnection();
                    ResultSet schemas = connection.getMetaData().getSchemas(null, "fermata%")) {
                assertThat(schemas.next()).isFalse();
            }
        }
    }

    @Test
    void aMessageThatWasParkedIsPrintedWithItsReason() {
        assertThat(run(WithQueue.class, "fails").output())
                .containsSubsequence("Executions: 0.", "from \"naps\" is parked", "JSON");
    }

    @Test
    void aWrongUrlIsRefusedWithoutItsPassword() {
        assertThat(run(OnNoServer.class, "neverRuns").failures())
                .singleElement()
                .asString()
                .contains("jdbc:postgresql")
                .doesNotContain("hunter2");
    }

    @Test
    void aKitThatIsNotRegisteredSaysSo() {
        assertThatThrownBy(FermataTestKit.of(NAP)::fermata).hasMessageContaining("@RegisterExtension");
    }

    private static Run run(Class<?> tests, String method) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream original = System.out;
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(selectMethod(tests, method))
                                    .build(),
                            listener);
        } finally {
            System.setOut(original);
        }
        assertThat(listener.getSummary().getTestsStartedCount()).isOne();
        return new Run(
                listener.getSummary().getFailures().stream()
                        .map(failure -> failure.getException().getMessage())
                        .toList(),
                output.toString(UTF_8));
    }

    static class UsersTests {
        @RegisterExtension
        final FermataTestKit kit = FermataTestKit.of(NAP).withStartTime(Instant.parse("2020-01-01T00:00:00Z"));

        @Test
        void fails() {
            kit.start(NAP, "Ada");
            kit.advance(ofDays(2));
            throw new AssertionError("As planned");
        }
    }

    static class Impatient {
        @RegisterExtension
        final FermataTestKit kit = FermataTestKit.of(NAP)
                .withStartTime(Instant.parse("2020-01-01T00:00:00Z"))
                .withPatience(Duration.ofSeconds(2));

        @Test
        void blocks() {
            kit.replaceStep(NAP, "yawn", state -> {
                new CountDownLatch(1).await();
                return state;
            });
            kit.fermata().start(NAP, "Ada");
            kit.advance(ofDays(2));
        }
    }

    static class WithQueue {
        private final TestQueue naps = TestQueue.named("naps");

        @RegisterExtension
        final FermataTestKit kit = FermataTestKit.of(builder -> builder.register(NAP)
                .bind(Binding.from(naps.source()).read(String.class).start(NAP)));

        @Test
        void fails() {
            kit.deliver(naps, "{");
            throw new AssertionError("As planned");
        }
    }

    static class OnNoServer {
        @RegisterExtension
        final FermataTestKit kit = FermataTestKit.of(NAP).withJdbcUrl("jdbc:nothing:tests?password=hunter2");

        @Test
        void neverRuns() {
            throw new AssertionError("It ran");
        }
    }

    static class OnOwnServer {
        static LocalPostgres server;

        @RegisterExtension
        final FermataTestKit kit = FermataTestKit.of(NAP).withJdbcUrl(server.jdbcUrl());

        @Test
        void passes() throws SQLException {
            kit.start(NAP, "Ada");
            try (Connection connection = kit.dataSource().getConnection()) {
                assertThat(connection.getMetaData().getURL()).contains(":" + server.port() + "/");
                assertThat(connection.getSchema()).startsWith("fermata_test_");
                connection.createStatement().execute("create table history (name text)");
            }
        }
    }
}
