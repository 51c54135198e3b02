package dev.fermata.samples.expense;

import static dev.fermata.samples.expense.Kind.EQUIPMENT;
import static dev.fermata.samples.expense.Kind.MEALS;
import static dev.fermata.samples.expense.Kind.TRAVEL;
import static dev.fermata.suspension.Verdict.APPROVED;
import static dev.fermata.suspension.Verdict.REJECTED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Verdict;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.workflow.Workflow;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What can become of an expense. Each subclass goes through all of it by another door. */
abstract class ExpenseStories {
    static final Actor SUBMITTER = Actor.of("sam").withRole(Role.STARTER);
    static final Actor MANAGER = Actor.of("mia");
    static final Actor FINANCE = Actor.of("fay").withGroups("finance");

    record Question(UUID id, String title, Claim payload) {}

    /** How an execution ended: with an outcome, or with the code of a failure. */
    record End(String outcome, String failure, Expense expense) {}

    final Workflow<Expense> workflow = ExpenseWorkflow.define(submitter -> MANAGER.id());

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(workflow);

    abstract UUID submit(Claim claim);

    /** What the reviewer is being asked about this expense right now. */
    abstract Optional<Question> inbox(Actor reviewer, UUID expense);

    /** Returns false if the decision came too late. */
    abstract boolean decide(Question question, Actor reviewer, Verdict verdict, String comment);

    abstract End read(UUID expense);

    @BeforeEach
    void createLedger() throws SQLException {
        try (Connection connection = kit.dataSource().getConnection()) {
            Ledger.createTable(connection);
        }
    }

    @Test
    void anExpenseWithinTheAllowanceIsBookedWithoutAsking() {
        UUID id = submit(claim(MEALS, "50.00"));

        assertThat(assertBooked(id, "50.00").decision()).isNull();
    }

    @Test
    void anExpenseOverTheCapIsRefusedWithoutAsking() {
        UUID id = submit(claim(MEALS, "1000.01"));

        assertThat(endOf(id).outcome()).isEqualTo("refused");
        assertThat(ledger(id)).isEmpty();
    }

    @Test
    void anApprovedExpenseIsBooked() {
        UUID id = submit(claim(EQUIPMENT, "420.50"));
        Question question = questionFor(MANAGER, id);
        assertThat(question.title()).isEqualTo("sam claims 420.50 EUR: Trade fair");
        assertThat(question.payload()).isEqualTo(claim(EQUIPMENT, "420.50"));
        assertThat(ledger(id)).isEmpty();

        assertThat(decide(question, MANAGER, APPROVED, "Within budget")).isTrue();

        Decision decision = assertBooked(id, "420.50").decision();
        assertThat(decision.actor()).contains("mia");
        assertThat(decision.comment()).contains("Within budget");
        assertThat(decision.cause()).isEqualTo(Cause.PERSON);
    }

    @Test
    void aRejectedExpenseIsNotBooked() {
        UUID id = submit(claim(TRAVEL, "900.00"));

        assertThat(decide(questionFor(MANAGER, id), MANAGER, REJECTED, "No receipt"))
                .isTrue();

        End end = endOf(id);
        assertThat(end.outcome()).isEqualTo("rejected");
        assertThat(end.expense().decision().comment()).contains("No receipt");
        assertThat(ledger(id)).isEmpty();
    }

    @Test
    void financeDecidesWhenTheManagerIsSilentForTwoDays() {
        UUID id = submit(claim(MEALS, "180.00"));
        Question toManager = questionFor(MANAGER, id);
        assertThat(inbox(FINANCE, id)).isEmpty();

        kit.advance(ofDays(2));

        Question toFinance = questionFor(FINANCE, id);
        assertThat(decide(toManager, MANAGER, REJECTED, "Back from leave")).isFalse();
        assertThat(decide(toFinance, FINANCE, APPROVED, "Fine")).isTrue();
        assertThat(assertBooked(id, "180.00").decision().actor()).contains("fay");
    }

    @Test
    void travelThatNobodyAnswersIsApproved() {
        UUID id = submitAndIgnore(claim(TRAVEL, "640.00"));

        Decision decision = assertBooked(id, "640.00").decision();
        assertThat(decision.cause()).isEqualTo(Cause.TIMEOUT);
        assertThat(decision.actor()).isEmpty();
    }

    @Test
    void mealsThatNobodyAnswersAreRejected() {
        UUID id = submitAndIgnore(claim(MEALS, "180.00"));

        End end = endOf(id);
        assertThat(end.outcome()).isEqualTo("rejected");
        assertThat(end.expense().decision().cause()).isEqualTo(Cause.TIMEOUT);
        assertThat(ledger(id)).isEmpty();
    }

    @Test
    void equipmentThatNobodyAnswersFails() {
        UUID id = submitAndIgnore(claim(EQUIPMENT, "2400.00"));

        End end = endOf(id);
        assertThat(end.failure()).isEqualTo("timeout");
        assertThat(end.outcome()).isNull();
        assertThat(ledger(id)).isEmpty();
    }

    private static Claim claim(Kind kind, String amount) {
        return new Claim(kind, "Trade fair", new BigDecimal(amount));
    }

    private UUID submitAndIgnore(Claim claim) {
        UUID id = submit(claim);
        kit.advance(ofDays(5).minusSeconds(1));
        assertThat(inbox(FINANCE, id)).isPresent();
        kit.advance(ofSeconds(1));
        return id;
    }

    private Question questionFor(Actor reviewer, UUID id) {
        kit.runUntilIdle();
        return inbox(reviewer, id).orElseThrow();
    }

    private End endOf(UUID id) {
        kit.runUntilIdle();
        return read(id);
    }

    private Expense assertBooked(UUID id, String amount) {
        End end = endOf(id);
        assertThat(end.outcome()).isEqualTo("booked");
        assertThat(ledger(id)).containsExactly(end.expense().ledgerEntry() + " sam " + amount);
        return end.expense();
    }

    private List<String> ledger(UUID id) {
        try (Connection connection = kit.dataSource().getConnection();
                PreparedStatement select = connection.prepareStatement(
                        "select concat_ws(' ', entry, payee, amount) from expense_ledger where execution_id = ?")) {
            select.setObject(1, id);
            List<String> entries = new ArrayList<>();
            for (ResultSet row = select.executeQuery(); row.next(); ) {
                entries.add(row.getString(1));
            }
            return entries;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
