package dev.fermata.internal.transition;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import org.jspecify.annotations.Nullable;

/** What cancelling and retrying do to an execution. */
final class OperatorRules {
    private OperatorRules() {}

    static Reply cancel(Draft draft, Stimulus.Cancel cancel) {
        Actor actor = cancel.actor();
        if (!draft.origin.tenant().equals(cancel.tenant())) {
            return Reply.NOT_FOUND;
        } else if (actor != null && !draft.origin.isOwnedBy(actor)) {
            return Reply.NOT_ALLOWED;
        } else if (draft.status().hasEnded()) {
            return Reply.REFUSED;
        }
        SuspensionRules.cancelPending(draft, idOf(actor));
        draft.cancel(idOf(actor), cancel.reason());
        return Reply.APPLIED;
    }

    static Reply retry(Draft draft, Stimulus.Retry retry) {
        Actor actor = retry.actor();
        if (!draft.origin.tenant().equals(retry.tenant())) {
            return Reply.NOT_FOUND;
        } else if (actor != null && !actor.hasRole(Role.ADMIN)) {
            return Reply.NOT_ALLOWED;
        } else if (draft.status() != ExecutionStatus.STALLED) {
            return Reply.REFUSED;
        }
        draft.record(Event.EXECUTION_RETRIED, idOf(actor), Details.none());
        draft.run(WorkRow.ready(draft.now));
        return Reply.APPLIED;
    }

    private static @Nullable String idOf(@Nullable Actor actor) {
        return actor == null ? null : actor.id();
    }
}
