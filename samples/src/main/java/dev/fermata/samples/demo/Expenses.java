package dev.fermata.samples.demo;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.json.Json;
import dev.fermata.samples.expense.Claim;
import dev.fermata.samples.expense.ExpenseWorkflow;
import dev.fermata.samples.expense.Kind;
import dev.fermata.samples.expense.Ledger;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One expense that is booked at once, and one that waits for the visitor to approve it. */
final class Expenses implements DemoSample {
    private static final Claim LUNCH = new Claim(Kind.MEALS, "Lunch on the road", new BigDecimal("18.50"));
    private static final Claim HOTEL = new Claim(Kind.TRAVEL, "Hotel in Lisbon", new BigDecimal("640.00"));

    /** Longer than it takes to pick up the step of a demo that was killed. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration TIME_TO_TRY = Duration.ofHours(1);

    @Override
    public void register(FermataBuilder builder) {
        builder.register(ExpenseWorkflow.define(DemoUsers::managerOf));
    }

    @Override
    public void createTables(Connection connection) throws SQLException {
        Ledger.createTable(connection);
    }

    @Override
    public List<Hint> seed(Fermata fermata) {
        ExampleSeeder.firstUsable("lunch", key -> Optional.of(submit(fermata, key, LUNCH)));
        Suspension review =
                ExampleSeeder.firstUsable("hotel", key -> managersReview(fermata, submit(fermata, key, HOTEL)));
        return List.of(new Hint(
                "Approve \"" + review.title() + "\"", DemoUsers.MANAGER, "/suspensions/" + review.id() + "/approve"));
    }

    private static Started<Execution> submit(Fermata fermata, String key, Claim claim) {
        return fermata.executions()
                .start(StartRequest.fromInput("expense", Json.of(claim), DemoUsers.REQUESTER.actor())
                        .withKey(key));
    }

    private static Optional<Suspension> managersReview(Fermata fermata, Started<Execution> started) {
        Execution expense = fermata.executions().await(started.value().id(), PATIENCE, ExecutionStatus.SUSPENDED);
        Optional<Suspension> review = expense.suspensionId().map(fermata.suspensions()::get);
        if (started.isNew()) {
            // An example that was just created is never skipped, or a failure would create examples without end.
            return Optional.of(review.orElseThrow(
                    () -> new IllegalStateException("The example expense " + expense.id() + " reached no review.")));
        }
        return review.filter(found -> found.status() == SuspensionStatus.PENDING
                && found.level() == 0
                && found.expiresAt().isAfter(Instant.now().plus(TIME_TO_TRY)));
    }
}
