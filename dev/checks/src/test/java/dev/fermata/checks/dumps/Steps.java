package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.ADMIN;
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
final class Steps implements DumpCase {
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
    public void configure(FermataBuilder builder, DumpInstance instance) {
        troubled = instance.troubled;
        builder.register(order);
    }

    @Override
    public void prepare(DumpInstance instance) {
        instance.fermata.tenant(OTHER_TENANT).start(order, "retrying", AWKWARD);
        Stream.of("failed", "erased", "stalled", "retrying", "undoing").forEach(key -> instance.start(order, key));
        instance.settle();
        instance.fermata.executions().erase(instance.execution("erased").id(), ADMIN);
    }

    @Override
    public void interrupt(DumpInstance instance) throws Exception {
        UUID leased = instance.start(order, "leased");
        instance.closeLater(released::countDown);
        hanging.await();
        instance.start(order, "ready");
        // A call that never commits keeps the work row locked, so the heartbeat must extend the lease elsewhere.
        Connection open = instance.closeLater(instance.database.connect());
        open.setAutoCommit(false);
        instance.fermata.joining(open).executions().cancel(leased);
    }

    @Override
    public void resume(DumpInstance instance) {
        Tenant other = instance.fermata.tenant(OTHER_TENANT);
        Started<Execution> repeat =
                other.executions().start(StartRequest.of(order, AWKWARD).withKey("retrying"));
        assertThat(repeat.isNew()).isFalse();
        assertThat(repeat.value().state(Trail.class))
                .isEqualTo(AWKWARD.mark("booked").mark("charged"));

        Execution stalled = instance.execution("stalled");
        assertThat(stalled.error().orElseThrow().message()).contains("The shop is closed.");
        instance.fermata.executions().retry(stalled.id());
        assertThat(instance.execution("undoing").unwindingTo()).contains(ExecutionStatus.FAILED);
        instance.fermata.executions().retry(instance.execution("undoing").id());
        assertThat(instance.fermata
                        .executions()
                        .list(ExecutionQuery.all().withWorkflow("order"), PageRequest.first())
                        .items())
                .filteredOn(execution -> execution.erasedAt().isPresent())
                .hasSize(1);
    }

    @Override
    public void verify(DumpInstance instance) {
        for (String key : List.of("stalled", "retrying", "leased", "ready")) {
            instance.assertEnded(key, "shipped", "booked", "charged");
        }
        for (String key : List.of("failed", "undoing")) {
            instance.assertEnded(key, "lost", "booked", "charged", "refunded", "unbooked");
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
