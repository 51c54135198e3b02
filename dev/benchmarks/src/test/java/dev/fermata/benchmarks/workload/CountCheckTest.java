package dev.fermata.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.fermata.benchmarks.database.Database;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.engine.Product;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CountCheckTest {
    private static Server server;

    @BeforeAll
    static void startServer() throws IOException {
        server = Server.start();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void anExecutionThatStillWaitsFailsTheRun(Product product) throws Exception {
        try (Database database = new Database(server.address());
                Session session = new Session(product, database)) {
            // Fermata grants nothing whose deadline had passed before anyone was asked.
            session.startTimed(Instant.now().plusSeconds(product == Product.FERMATA ? 10 : 0));
            session.awaitEnds();
            session.check();

            session.startTimed(Instant.now().plus(Duration.ofHours(1)));
            Expect.count(session.sql, session.engine.queries().waiting(), 1);

            assertThatIllegalStateException()
                    .isThrownBy(session::check)
                    .withMessageContaining("found Counts[waiting=1, approved=0, steps=1, finished=1]");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FERMATA | delete from fermata.history where node = 'after'",
                "DBOS | delete from dbos.operation_outputs where function_name = 'after'",
                "FLOWABLE | delete from act_hi_actinst where act_id_ = 'after'"
            })
    void aStepThatWasNotRecordedFailsTheRun(Product product, String forgetStep) throws Exception {
        try (Database database = new Database(server.address());
                Session session = new Session(product, database)) {
            long count = Load.run(session, 1, Duration.ZERO);
            session.check();

            session.sql.execute(forgetStep);

            assertThatIllegalStateException()
                    .isThrownBy(session::check)
                    .withMessageContaining(
                            "found Counts[waiting=0, approved=%d, steps=%d, finished=%d]", count, count, count);
        }
    }
}
