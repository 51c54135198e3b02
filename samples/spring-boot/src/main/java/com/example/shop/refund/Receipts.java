package com.example.shop.refund;

import dev.fermata.workflow.StepContext;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** A step that reaches outside the database, so it may run twice and passes its idempotency key on. */
@Component
public class Receipts {
    /** For whichever listener sends the mail. */
    public record Receipt(Refund refund, String idempotencyKey) {}

    private final ApplicationEventPublisher events;

    Receipts(ApplicationEventPublisher events) {
        this.events = events;
    }

    Refund send(Refund refund, StepContext context) {
        events.publishEvent(new Receipt(refund, context.idempotencyKey()));
        return refund;
    }
}
