package com.example.shop.refund;

import static dev.fermata.identity.Assignees.group;
import static java.time.Duration.ofDays;

import com.example.shop.fermata.StepTransactions;
import dev.fermata.workflow.Workflow;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class RefundWorkflow {
    // spotless:off
    // example: docs/guides/spring-boot.md
    @Bean
    Workflow<Refund> refund(Payouts payouts, Receipts receipts, StepTransactions transactions) {
        return Workflow.define("refund", 1, Refund.class, flow -> flow
                .when("is-large", refund -> refund.euros() > 100, large -> large
                        .approval("review", review -> review
                                .ask(group("managers"), ofDays(2))
                                .onTimeoutReject()
                                .ifRejected(rejected -> rejected.end("rejected"))))
                .transactionalStep("pay", transactions.around((refund, context) -> payouts.book(refund)))
                .step("send-receipt", receipts::send)
                .end("paid"));
    }
    // end of example
    // spotless:on
}
