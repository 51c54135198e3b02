package dev.fermata.samples.invoices;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.ExcludedException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.identity.Actor;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.MessageQuery;
import dev.fermata.samples.invoices.InvoiceWorkflow.Result;
import dev.fermata.suspension.Suspension;
import dev.fermata.testkit.FermataTestKit;
import dev.fermata.testkit.TestQueue;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvoiceWorkflowTest {
    private static final Result PAID = new Result("A-1", true);

    // example: docs/guides/testing.md
    final TestQueue invoices = TestQueue.named("invoices");
    final TestQueue results = TestQueue.named("results");

    @RegisterExtension
    final FermataTestKit kit =
            FermataTestKit.of(builder -> InvoiceWorkflow.install(builder, invoices.source(), results.destination()));

    @Test
    void anInvoiceWaitsForTheOwnerOfItsCostCentre() {
        kit.deliver(invoices, new Invoice("A-1", "Acme", new BigDecimal("1000"), "plant", "ian"));
        assertThat(results.sent()).isEmpty();

        kit.as("olga").about("Pay 1000 EUR to Acme").approve();

        assertThat(results.sent(Result.class)).containsExactly(new Result("A-1", true));
    }
    // end of example

    InvoiceWorkflowTest() {
        // A Monday.
        kit.withStartTime(Instant.parse("2027-03-01T09:00:00Z"));
    }

    @Test
    void aSmallInvoicePassesOnceThoughItIsSentTwice() {
        enter("999.99", "plant", "ian");
        enter("999.99", "plant", "ian");
        kit.deliver(invoices, new Invoice(" A-1 ", "Acme", new BigDecimal("999.990"), "Plant", "ian"));

        assertThat(results.sent(Result.class)).containsExactly(PAID);
    }

    @ParameterizedTest
    @CsvSource({"10000, olga", "10000.01, olga finn", "100000, olga finn", "100000.01, olga finn ed eve"})
    void theAmountSaysWhoMustApprove(String amount, String approvers) {
        enter(amount, "plant", "ian");

        for (String approver : approvers.split(" ", -1)) {
            assertThat(results.sent()).isEmpty();
            kit.as(approver).approve();
        }

        assertThat(results.sent(Result.class)).containsExactly(PAID);
    }

    @Test
    void oneRejectionAtTheLastLevelRefusesIt() {
        enter("250000", "plant", "ian");
        List.of("olga", "finn", "ed").forEach(approver -> kit.as(approver).approve());

        kit.as("emma").reject("Too dear");

        assertThat(results.sent(Result.class)).containsExactly(new Result("A-1", false));
    }

    @Test
    void whoeverEnteredItMayNotApproveHoweverTheirNameIsSpelt() {
        enter("50000", "plant", " Finn");
        kit.as("olga").approve();

        assertExcluded("finn");
        kit.as("fay").approve();

        assertThat(results.sent(Result.class)).containsExactly(PAID);
    }

    @ParameterizedTest
    @CsvSource({"accounts, fay, fay", "strategy, eve finn, eve"})
    void nobodyApprovesAtTwoLevels(String costCentre, String approvers, String again) {
        enter("250000", costCentre, "ian");
        List.of(approvers.split(" ")).forEach(approver -> kit.as(approver).approve());

        assertExcluded(again);
    }

    @Test
    void anInvoiceThatItsOnlyApproverEnteredGoesStraightToTheBackup() {
        enter("5000", "plant", "olga");

        Suspension open =
                kit.fermata().suspensions().get(execution().suspensionId().orElseThrow());
        assertThat(open.level()).isEqualTo(1);
        assertThat(open.ask().orElseThrow().groups()).contains("controllers");
        assertThat(kit.as("olga").inbox()).isEmpty();
        assertThat(results.sent()).isEmpty();
    }

    /** Each is at 10:00 in Berlin: on a Friday, and on the Monday and Wednesday after it. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a weekend, 2027-03-05T09:00:00Z, 2027-03-08T09:00:00Z, 2027-03-10T09:00:00Z",
        "the end of summer time, 2027-10-29T08:00:00Z, 2027-11-01T09:00:00Z, 2027-11-03T09:00:00Z"
    })
    void itRemindsAfterOneWorkingDayAndEscalatesAfterThree(
            String across, Instant entered, Instant reminded, Instant escalated) {
        kit.advanceTo(entered);
        enter("5000", "plant", "ian");
        assertThat(kit.as("carl").inbox()).isEmpty();

        kit.advanceTo(escalated);

        assertThat(timesOf(Event.SUSPENSION_REMINDED)).containsExactly(reminded);
        assertThat(timesOf(Event.SUSPENSION_EXPIRED)).containsExactly(escalated);
        assertThat(kit.as("olga").inbox()).hasSize(1);
        kit.as("carl").approve();
        assertThat(results.sent(Result.class)).containsExactly(PAID);
    }

    @Test
    void theBoardCanCompleteWhatOneExecutiveBegan() {
        enter("250000", "plant", "ian");
        List.of("olga", "finn", "ed").forEach(approver -> kit.as(approver).approve());
        kit.advance(ofDays(3));
        assertThat(results.sent()).isEmpty();

        kit.as("bea").approve();

        assertThat(results.sent(Result.class)).containsExactly(PAID);
    }

    @ParameterizedTest
    @CsvSource({"0", "1", "3"})
    void silenceNeverPays(int approvals) {
        enter("250000", "plant", "ian");
        List.of("olga", "finn", "ed")
                .subList(0, approvals)
                .forEach(approver -> kit.as(approver).approve());

        kit.advance(ofDays(365));

        assertThat(results.sent(Result.class)).containsExactly(new Result("A-1", false));
    }

    @Test
    void anInvoiceThatBreaksARuleIsParkedWithIt() {
        Map.of("A-1", -5, "A-2", 0).forEach((number, amount) -> kit.deliver(invoices, """
                        {"number": "%s", "supplier": "Acme", "amount": %d, "costCentre": "plant", "enteredBy": "ian"}\
                        """.formatted(number, amount)));
        kit.deliver(invoices, """
                {"number": "A-3", "supplier": " ", "amount": 5, "costCentre": "plant", "enteredBy": "ian"}""");
        kit.deliver(invoices, Map.of("number", "A-4", "supplier", "Acme", "amount", 5, "costCentre", "plant"));

        assertThat(kit.fermata()
                        .messages()
                        .list(MessageQuery.parked(), PageRequest.first())
                        .items())
                .hasSize(4)
                .allSatisfy(parked -> assertThat(parked.error().orElseThrow()).contains("An invoice needs"));
        assertThat(results.sent()).isEmpty();
    }

    private void enter(String amount, String costCentre, String by) {
        kit.deliver(invoices, new Invoice("A-1", "Acme", new BigDecimal(amount), costCentre, by));
    }

    private Execution execution() {
        return kit.fermata()
                .executions()
                .list(ExecutionQuery.all(), PageRequest.first())
                .items()
                .get(0);
    }

    private List<Instant> timesOf(String type) {
        return kit.fermata().executions().history(execution().id()).stream()
                .filter(event -> event.type().equals(type))
                .map(Event::at)
                .toList();
    }

    private void assertExcluded(String person) {
        UUID pending = execution().suspensionId().orElseThrow();
        assertThat(kit.as(person).inbox()).isEmpty();
        assertThatThrownBy(() -> kit.fermata().suspensions().approve(pending, Actor.of(person)))
                .isInstanceOf(ExcludedException.class);
    }
}
