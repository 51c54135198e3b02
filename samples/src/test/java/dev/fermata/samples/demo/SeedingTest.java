package dev.fermata.samples.demo;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.identity.Assignees;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeedingTest {
    private final TestDatabase database = TestDatabase.migrated();
    private final DemoSample expenses = new Expenses();
    private final DemoSample refunds = new Refunds();
    private Fermata fermata;

    @BeforeEach
    void start() throws SQLException {
        PostgresStore store = PostgresStore.at(database.jdbcUrl() + "&currentSchema=" + database.schema());
        FermataBuilder builder =
                Fermata.builder(store.withSchema(database.schema())).sweep(SweepSettings.onDemand());
        expenses.register(builder);
        fermata = builder.start();
        try (Connection connection = database.connect()) {
            expenses.createTables(connection);
        }
    }

    @AfterEach
    void stop() {
        fermata.close();
        database.close();
    }

    @Test
    void seedingAgainAddsNothingWhileTheExamplesAreUnused() {
        List<DemoSample.Hint> hints = expenses.seed(fermata);
        refunds.seed(fermata);

        assertThat(expenses.seed(fermata)).isEqualTo(hints);
        refunds.seed(fermata);

        assertThat(keys()).containsExactlyInAnyOrder("lunch-1", "hotel-1", "refund-1");
    }

    @Test
    void anExpenseThatWasDecidedOrHasEscalatedIsReplaced() {
        expenses.seed(fermata);
        fermata.suspensions().reject(pending().get(0).id(), DemoUsers.MANAGER.actor());
        expenses.seed(fermata);
        assertThat(passTime(Duration.ofDays(2))).isOne();

        List<DemoSample.Hint> hints = expenses.seed(fermata);

        assertThat(keys()).containsExactlyInAnyOrder("lunch-1", "hotel-1", "hotel-2", "hotel-3");
        assertThat(pending())
                .filteredOn(review -> hints.get(0).path().contains(review.id().toString()))
                .singleElement()
                .matches(review -> review.ask()
                        .orElseThrow()
                        .includes(hints.get(0).caller().actor()));
    }

    @Test
    void theRefundEscalatesAndExpiresWithinAMinuteOfEveryStart() {
        for (int start = 1; start <= 2; start++) {
            refunds.seed(fermata);

            assertThat(passTime(ofSeconds(25))).isOne();
            assertThat(pending()).singleElement().returns(Optional.of(Assignees.group("finance")), Suspension::ask);
            assertThat(passTime(ofSeconds(25))).isOne();
            assertThat(pending()).isEmpty();
        }
    }

    @Test
    void aKeyThatAVisitorTookIsPassedOver() {
        fermata.approvals()
                .request(ApprovalRequest.of("Mine", Assignees.user("me"), Duration.ofDays(1))
                        .withKey("refund-1"));

        refunds.seed(fermata);

        assertThat(keys()).containsExactlyInAnyOrder("refund-1", "refund-2");
    }

    /** Returns how many suspensions expired. */
    private int passTime(Duration time) {
        database.advanceClock(time);
        return fermata.sweep().expired();
    }

    private List<Suspension> pending() {
        return fermata.suspensions()
                .list(SuspensionQuery.pending(), PageRequest.first())
                .items();
    }

    private List<String> keys() {
        List<Execution> all = fermata.executions()
                .list(ExecutionQuery.all(), PageRequest.first())
                .items();
        return all.stream().flatMap(execution -> execution.key().stream()).toList();
    }
}
