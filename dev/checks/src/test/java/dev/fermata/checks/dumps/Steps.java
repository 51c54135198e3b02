package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.Stage.ADMIN;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.page.PageRequest;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Executions at a step in every way that there is, and ended in every way, in two tenants. */
final class Steps implements Exhibit {
    private static final String OTHER_TENANT = "acme";
    private static final Trail AWKWARD = Trail.of("done").mark("nul \0, quote ', backslash \\, line\n, ü, 🎼, \ud800");
    private static final RetryPolicy HOURLY = RetryPolicy.attempts(5).withBackoff(ofHours(1), ofHours(1));

    private final CountDownLatch hanging = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private boolean troubled;

    private final Workflow<Trail> order = Workflow.define(
            "order",
            1,
            Trail.class,
            flow -> flow.step("book", this::book)
                    .retry(RetryPolicy.attempts(1))
                    .undo(this::unbook)
                    .step("charge", this::charge)
                    .retry(HOURLY)
                    .undo(trail -> trail.mark("refunded"))
                    .when(
                            "lost",
                            trail -> trail.is("failed") || trail.is("undoing"),
                            lost -> lost.fail("lost", "It was lost."))
                    .end("shipped"));

    @Override
    public String name() {
        return "steps";
    }

    @Override
    public void configure(FermataBuilder builder, Stage stage) {
        troubled = stage.troubled;
        builder.register(order);
    }

    @Override
    public void prepare(Stage stage) {
        stage.fermata.tenant(OTHER_TENANT).start(order, "retrying", AWKWARD);
        Stream.of("failed", "erased", "stalled", "retrying", "undoing").forEach(key -> stage.start(order, key));
        stage.settle();
        stage.fermata.executions().erase(stage.execution("erased").id(), ADMIN);
    }

    @Override
    public void interrupt(Stage stage) throws Exception {
        UUID leased = stage.start(order, "leased");
        stage.closeLater(released::countDown);
        hanging.await();
        stage.start(order, "ready");
        // A call that never commits keeps the work row locked, so the heartbeat must extend the lease elsewhere.
        Connection open = stage.closeLater(stage.database.connect());
        open.setAutoCommit(false);
        stage.fermata.joining(open).executions().cancel(leased);
    }

    @Override
    public void resume(Stage stage) {
        Tenant other = stage.fermata.tenant(OTHER_TENANT);
        Started<Execution> repeat =
                other.executions().start(StartRequest.of(order, AWKWARD).withKey("retrying"));
        assertThat(repeat.isNew()).isFalse();
        assertThat(repeat.value().state(Trail.class))
                .isEqualTo(AWKWARD.mark("booked").mark("charged"));

        Execution stalled = stage.execution("stalled");
        assertThat(stalled.error().orElseThrow().message()).contains("The shop is closed.");
        stage.fermata.executions().retry(stalled.id());
        assertThat(stage.execution("undoing").unwindingTo()).contains(ExecutionStatus.FAILED);
        stage.fermata.executions().retry(stage.execution("undoing").id());
        assertThat(stage.fermata
                        .executions()
                        .list(ExecutionQuery.all().withWorkflow("order"), PageRequest.first())
                        .items())
                .filteredOn(execution -> execution.erasedAt().isPresent())
                .hasSize(1);
    }

    @Override
    public void verify(Stage stage) {
        for (String key : List.of("stalled", "retrying", "leased", "ready")) {
            stage.assertEnded(key, "shipped", "booked", "charged");
        }
        for (String key : List.of("failed", "undoing")) {
            stage.assertEnded(key, "lost", "booked", "charged", "refunded", "unbooked");
        }
    }

    private Trail book(Trail trail) throws IOException {
        if (troubled && trail.is("stalled")) {
            throw new IOException("The shop is closed.");
        }
        return trail.mark("booked");
    }

    private Trail charge(Trail trail) throws Exception {
        if (troubled && trail.is("retrying")) {
            throw new IOException("The bank is away.");
        } else if (troubled && trail.is("leased")) {
            hanging.countDown();
            released.await();
        }
        return trail.mark("charged");
    }

    private Trail unbook(Trail trail) throws IOException {
        if (troubled && trail.is("undoing")) {
            throw new IOException("The warehouse is away.");
        }
        return trail.mark("unbooked");
    }
}
