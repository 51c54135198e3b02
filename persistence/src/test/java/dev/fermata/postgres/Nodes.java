package dev.fermata.postgres;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A schema of its own for each test, and any number of nodes on it. */
final class Nodes implements AfterEachCallback {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    final TestDatabase database = TestDatabase.create();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    PostgresStore store() {
        return store(database.jdbcUrl());
    }

    PostgresStore store(String jdbcUrl) {
        return PostgresStore.at(jdbcUrl).withSchema(database.schema()).withPoolSize(8);
    }

    /** Polls often, because moving the clock wakes nothing, and sweeps only when the test says so. */
    FermataBuilder builder(PostgresStore store) {
        return Fermata.builder(store)
                .pollInterval(ofMillis(25))
                .shutdownGrace(Duration.ZERO)
                .sweep(SweepSettings.onDemand());
    }

    FermataBuilder builder(Workflow<?>... workflows) {
        return builder(store()).register(workflows);
    }

    Fermata start(Workflow<?>... workflows) {
        return start(builder(workflows));
    }

    Fermata start(FermataBuilder builder) {
        return closeLater(builder.start());
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        open.push(resource);
        return resource;
    }

    /** A connection with a transaction open. */
    Connection transaction() throws SQLException {
        Connection connection = closeLater(database.connect());
        connection.setAutoCommit(false);
        return connection;
    }

    <T> CompletableFuture<T> inBackground(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        close();
    }

    /** For a test class that shares its nodes, and so does not register this. */
    void close() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
        database.close();
    }

    /** Waits for the execution to have this status, and fails the test if it gets another. */
    static Execution reach(Tenant tenant, Execution execution, ExecutionStatus status) {
        Execution reached = tenant.executions().await(execution.id(), PATIENCE, status, ExecutionStatus.STALLED);
        assertThat(reached.status()).as("%s, %s", reached, reached.error()).isEqualTo(status);
        return reached;
    }

    static Suspension suspensionOf(Tenant tenant, Execution execution) {
        return tenant.suspensions()
                .get(reach(tenant, execution, ExecutionStatus.SUSPENDED)
                        .suspensionId()
                        .orElseThrow());
    }

    static List<String> history(Tenant tenant, UUID execution) {
        return tenant.executions().history(execution).stream().map(Event::type).toList();
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollInterval(ofMillis(10))
                .pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .untilAsserted(assertion);
    }
}
