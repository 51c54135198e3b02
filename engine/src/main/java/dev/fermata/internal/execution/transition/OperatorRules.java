package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.event.data.EventData.ExecutionRetried;
import dev.fermata.internal.event.data.EventData.ItemsCancelled;
import dev.fermata.internal.event.data.EventData.ItemsRetried;
import org.jspecify.annotations.Nullable;

/** What cancelling and retrying do to an execution, whether a person, the application or a parent asks. */
final class OperatorRules {
    private OperatorRules() {}

    static Reply cancel(ExecutionDraft draft, Command.Cancel cancel) {
        Actor actor = cancel.actor();
        if (!draft.origin.tenant().equals(cancel.tenant())) {
            return Reply.NOT_FOUND;
        } else if (actor != null && !draft.origin.isOwnedBy(actor)) {
            return Reply.NOT_ALLOWED;
        }
        return stop(draft, idOf(actor), cancel.reason());
    }

    static Reply stop(ExecutionDraft draft, @Nullable String actor, @Nullable String reason) {
        if (draft.status().hasEnded()) {
            return stopRetriedItems(draft, actor, reason);
        } else if (draft.cleanup().closing() != null) {
            return EndingRules.endIfAbandoned(draft) ? Reply.APPLIED : Reply.REFUSED;
        }
        EndingRules.cancel(draft, actor, reason);
        return Reply.APPLIED;
    }

    static Reply retry(ExecutionDraft draft, Command.Retry retry) {
        Actor actor = retry.actor();
        if (!draft.origin.tenant().equals(retry.tenant())) {
            return Reply.NOT_FOUND;
        } else if (!isOperator(actor)) {
            return Reply.NOT_ALLOWED;
        }
        return retry.failedItems() ? retryFailedItems(draft, idOf(actor)) : tryAgain(draft, idOf(actor));
    }

    static Reply tryAgain(ExecutionDraft draft, @Nullable String actor) {
        if (!draft.awaitsOperator()) {
            return Reply.REFUSED;
        }
        // A retry for another reason, such as an item source that was down, does not accept the items' failures.
        if (requireNonNull(draft.error()).code().equals(FailureCodes.TOO_MANY_FAILURES)) {
            BatchRules.acceptFailures(draft);
        }
        draft.record(new ExecutionRetried(), actor);
        draft.run(WorkRow.ready(draft.now));
        return Reply.APPLIED;
    }

    private static Reply retryFailedItems(ExecutionDraft draft, @Nullable String actor) {
        boolean closing =
                draft.status() == ExecutionStatus.CANCELLED || draft.cleanup().closing() != null;
        int items = closing ? 0 : BatchRules.retryFailedItems(draft);
        if (items == 0) {
            return Reply.REFUSED;
        }
        draft.record(new ItemsRetried(items), actor);
        if (draft.cleanup().openChildGroup().isPresent() && draft.status() == ExecutionStatus.STALLED) {
            // The stalled items count against the threshold until they report that they run again.
            BatchRules.acceptFailures(draft);
            tryAgain(draft, actor);
        }
        return Reply.APPLIED;
    }

    /** An execution that has ended may still have batch items that are being retried. */
    private static Reply stopRetriedItems(ExecutionDraft draft, @Nullable String actor, @Nullable String reason) {
        if (draft.cleanup().childGroups().values().stream().noneMatch(ChildGroup::isRetrying)) {
            return Reply.REFUSED;
        }
        draft.record(new ItemsCancelled(reason), actor);
        ChildRules.abandonAll(draft);
        return Reply.APPLIED;
    }

    private static boolean isOperator(@Nullable Actor actor) {
        return actor == null || actor.hasRole(Role.ADMIN);
    }

    private static @Nullable String idOf(@Nullable Actor actor) {
        return actor == null ? null : actor.id();
    }
}
