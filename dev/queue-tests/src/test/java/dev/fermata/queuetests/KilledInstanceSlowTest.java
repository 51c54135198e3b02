package dev.fermata.queuetests;

import static dev.fermata.queuetests.Cluster.startingJobs;
import static dev.fermata.queuetests.TestQueue.LONG_LEASE;
import static dev.fermata.queuetests.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.queuetests.InstanceToKill.Stage;
import dev.fermata.testsupport.ChildJvm;
import dev.fermata.testsupport.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KilledInstanceSlowTest {
    @AutoClose
    private final Cluster cluster = new Cluster();

    private final TestDatabase database = cluster.database;
    private final TestQueue sqs = Service.SQS.newQueue();
    private final TestQueue azure = Service.AZURE.newQueue();

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "RECEIVED,             6, 0, 0",
        "RECORDED,             6, 6, 0",
        "DELETED,              0, 6, 0",
        "PROCESSING,           0, 6, 0",
        "DONE_BUT_NOT_DELETED, 6, 6, 6"
    })
    void everyMessageStartsOneExecutionWhereverTheInstanceIsKilled(
            Stage stage, long queued, long tracked, long started) {
        List.of("s1", "s2", "s3").forEach(sqs::put);
        List.of("a1", "a2", "a3").forEach(azure::put);

        try (ChildJvm doomed = ChildJvm.start(
                InstanceToKill.class,
                stage.name(),
                database.jdbcUrl(),
                database.schema(),
                sqs.address(),
                sqs.name(),
                azure.address(),
                azure.name())) {
            doomed.awaitLine("halted sqs:");
            doomed.awaitLine("halted azure:");
            eventually(() -> assertThat(List.of(
                            sqs.depth() + azure.depth(),
                            database.count("select count(*) from tracked_message"),
                            database.count("select count(*) from execution")))
                    .containsExactly(queued, tracked, started));
            doomed.kill();
        }
        database.advanceClock(Duration.ofHours(1));
        Fermata survivor = cluster.start(cluster.builder()
                .bind(startingJobs(sqs.source(LONG_LEASE)))
                .bind(startingJobs(azure.source(LONG_LEASE))));

        assertThat(cluster.jobsOnceDrained(survivor, sqs, azure))
                .containsExactlyInAnyOrder("s1", "s2", "s3", "a1", "a2", "a3");
    }
}
