package shop;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;

import dev.fermata.workflow.Workflow;

public record Refund(String order, int euros, boolean paid) {

    static final Workflow<Refund> WORKFLOW = Workflow.define("refund", 1, Refund.class, flow -> flow
            .when("is-large", refund -> refund.euros() > 100, large -> large
                    .approval("review", review -> review
                            .title(refund -> "Refund " + refund.euros() + " EUR for " + refund.order())
                            .ask(user("mia"), ofDays(2))
                            .escalateTo(group("finance"), ofDays(3))
                            .onTimeoutReject()
                            .ifRejected(rejected -> rejected.end("rejected"))))
            .step("pay", Refund::pay)
            .end("paid"));

    Refund pay() {
        System.out.println("Paying " + euros + " EUR");
        return new Refund(order, euros, true);
    }
}
