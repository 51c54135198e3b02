package dev.fermata.samples.expense;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.samples.expense.Kind.EQUIPMENT;
import static dev.fermata.samples.expense.Kind.TRAVEL;
import static java.time.Duration.ofDays;

import dev.fermata.identity.Role;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.ApprovalSpec.Asked;
import dev.fermata.workflow.ApprovalSpec.Complete;
import dev.fermata.workflow.ApprovalSpec.Timed;
import dev.fermata.workflow.Ending;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.Workflow;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Books small expenses at once, refuses those over the cap, and asks about the rest: the submitter's manager for two
 * days, then finance for three.
 *
 * <p>If both stay silent, travel is approved, because nobody should be left out of pocket for a trip that they were
 * sent on. Equipment fails, because a purchase that nobody owns needs looking into. Meals are rejected.
 */
public final class ExpenseWorkflow {
    private ExpenseWorkflow() {}

    /** Defines the workflow, given a way to look up a user's manager. */
    public static Workflow<Expense> define(UnaryOperator<String> managerOf) {
        return Workflow.define("expense", 1, Expense.class, ExpenseWorkflow::flow)
                .startableBy(
                        Role.STARTER,
                        Claim.class,
                        (claim, caller) -> Expense.submitted(claim, caller.id(), managerOf.apply(caller.id())));
    }

    // spotless:off
    private static Ending flow(Flow<Expense> flow) {
        return flow
                .step("check-policy", Policy::check)
                .when("over-cap", Expense::overCap, refused -> refused.end("refused"))
                .when("needs-review", Expense::needsReview, large -> large
                        .when("is-travel", expense -> expense.isFor(TRAVEL), travel -> travel
                                .approval("review-travel", review(Asked::onTimeoutApprove))
                                .goTo("book"))
                        .when("is-equipment", expense -> expense.isFor(EQUIPMENT), equipment -> equipment
                                .approval("review-equipment", review(Asked::onTimeoutFail))
                                .goTo("book"))
                        .approval("review-meals", review(Asked::onTimeoutReject)))
                .transactionalStep("book", Ledger::book)
                .end("booked");
    }

    private static Function<ApprovalSpec<Expense>, Complete> review(Function<Asked<Expense>, Timed<Expense>> ifSilent) {
        return review -> ifSilent.apply(review
                        .title(Expense::title)
                        .payload(Expense::claim)
                        .ask(expense -> user(expense.manager()), ofDays(2))
                        .escalateTo(group("finance"), ofDays(3)))
                .record(Expense::withDecision)
                .ifRejected(rejected -> rejected.end("rejected"));
    }
    // spotless:on
}
