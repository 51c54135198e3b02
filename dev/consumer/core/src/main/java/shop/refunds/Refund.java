package shop.refunds;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;

import dev.fermata.workflow.Workflow;

/** The README's workflow, and its state. */
public record Refund(int euros, String manager, boolean paid) {
    public static final Workflow<Refund> WORKFLOW = Workflow.define("refund", 1, Refund.class, flow -> flow
            .when("is-large", refund -> refund.euros() > 100, large -> large
                    .approval("review", review -> review
                            .ask(refund -> user(refund.manager()), ofDays(2))
                            .escalateTo(group("finance"), ofDays(3))
                            .onTimeoutReject()
                            .ifRejected(rejected -> rejected.end("rejected"))))
            .step("pay", Refund::pay)
            .end("paid"));

    public Refund(int euros, String manager) {
        this(euros, manager, false);
    }

    private Refund pay() {
        return new Refund(euros, manager, true);
    }
}
