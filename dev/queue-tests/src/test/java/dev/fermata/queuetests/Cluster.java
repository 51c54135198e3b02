package dev.fermata.queuetests;

import static dev.fermata.queuetests.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One test's schema and its instances. */
final class Cluster implements AutoCloseable {
    record Job(String text) {}

    static final Workflow<Job> JOB = Workflow.define(
            "job", 1, Job.class, flow -> flow.step("work", job -> job).end("done"));

    final TestDatabase database = TestDatabase.migrated();
    private final List<Fermata> instances = new ArrayList<>();

    static FermataBuilder builder(String jdbcUrl, String schema) {
        return Fermata.builder(PostgresStore.at(jdbcUrl).withSchema(schema).withPoolSize(8))
                .register(JOB)
                .pollInterval(Duration.ofMillis(25))
                .shutdownGrace(Duration.ZERO);
    }

    /** With no business key, so that only the tracking table keeps a redelivery from starting a second execution. */
    static Binding startingJobs(QueueSource source) {
        return Binding.from(source).start(JOB, Job::new);
    }

    static List<TrackedMessage> parked(Fermata instance) {
        return instance.messages()
                .list(MessageQuery.parked(), PageRequest.first())
                .items();
    }

    FermataBuilder builder() {
        return builder(database.jdbcUrl(), database.schema());
    }

    Fermata start(Binding binding) {
        return start(builder().bind(binding));
    }

    Fermata start(FermataBuilder builder) {
        Fermata instance = builder.start();
        instances.add(instance);
        return instance;
    }

    /** Waits until nothing more can come of the queues' messages, and returns the text of each execution. */
    List<String> jobsOnceDrained(Fermata instance, TestQueue... queues) {
        eventually(() -> {
            assertThat(queues).allMatch(queue -> queue.depth() == 0);
            assertThat(database.count("select count(*) from tracked_message where status = 'pending'"))
                    .isZero();
        });
        return instance.executions().list(ExecutionQuery.all(), PageRequest.first()).items().stream()
                .map(execution -> execution.state(Job.class).text())
                .toList();
    }

    @Override
    public void close() {
        instances.forEach(Fermata::close);
        database.close();
    }
}
