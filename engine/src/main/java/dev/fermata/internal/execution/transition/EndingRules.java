package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.event.data.EventData.ExecutionCancelled;
import dev.fermata.internal.event.data.EventData.ExecutionCompleted;
import dev.fermata.internal.event.data.EventData.ExecutionFailed;
import dev.fermata.internal.event.data.EventData.ExecutionUnwinding;
import dev.fermata.internal.execution.transition.PendingCleanup.Closing;
import dev.fermata.internal.workflow.definition.Exit;
import org.jspecify.annotations.Nullable;

/** How an execution ends. One that fails or is cancelled first stops its children, and then undoes its steps. */
final class EndingRules {
    private EndingRules() {}

    /** Follows an edge. One that ends the execution needs no worker. */
    static void follow(ExecutionDraft draft, Exit exit) {
        exit.accept(new Exit.Visitor<ExecutionDraft>() {
            @Override
            public ExecutionDraft to(Exit.To to) {
                draft.moveTo(to.node());
                draft.run(WorkRow.ready(draft.now));
                return draft;
            }

            @Override
            public ExecutionDraft end(Exit.End end) {
                draft.end(ExecutionStatus.COMPLETED, end.outcome(), null);
                draft.record(new ExecutionCompleted(end.outcome()));
                return draft;
            }

            @Override
            public ExecutionDraft fail(Exit.Fail fail) {
                close(draft, new Closing(draft.node(), fail.failure(), null, null), false);
                return draft;
            }
        });
    }

    static void cancel(ExecutionDraft draft, @Nullable String actor, @Nullable String reason) {
        SuspensionRules.cancelPending(draft, actor);
        WorkRow work = draft.work();
        // A worker that holds a batch only reads its next page.
        boolean stepIsRunning = work != null
                && work.token() != null
                && draft.cleanup().openChildGroup().isEmpty();
        close(draft, new Closing(draft.node(), null, actor, reason), stepIsRunning);
    }

    /** Continues a failure or a cancellation: waits for children, hands an undo to a worker, or ends. */
    static void unwind(ExecutionDraft draft) {
        PendingCleanup cleanup = draft.cleanup();
        Closing closing = requireNonNull(cleanup.closing());
        if (cleanup.openChildGroup().isPresent()) {
            draft.await(null);
        } else if (!cleanup.undo().isEmpty()) {
            draft.setCleanup(cleanup.with(closing.beginningToUndo()));
            follow(draft, new Exit.To(cleanup.nextUndo().node()));
        } else {
            end(draft, closing);
        }
    }

    /**
     * Ends an execution that waits only for a step whose instance is gone. Perhaps no other instance has its version.
     */
    static boolean endIfAbandoned(ExecutionDraft draft) {
        boolean abandoned =
                draft.cleanup().isStopping() && draft.cleanup().openChildGroup().isEmpty() && !mustAwaitWorker(draft);
        if (abandoned) {
            unwind(draft);
        }
        return abandoned;
    }

    static void dropNextUndo(ExecutionDraft draft) {
        draft.setCleanup(draft.cleanup().withoutNextUndo());
        unwind(draft);
    }

    private static void end(ExecutionDraft draft, Closing closing) {
        draft.moveTo(closing.node());
        if (closing.failure() == null) {
            draft.end(ExecutionStatus.CANCELLED, null, null);
            draft.record(new ExecutionCancelled(closing.reason()), closing.actor());
        } else {
            draft.end(ExecutionStatus.FAILED, null, closing.failure());
            draft.record(new ExecutionFailed(closing.failure()));
        }
    }

    /**
     * An execution does not end while a step holds a valid lease. If there are undos, it waits even for an expired
     * lease, which a live instance may still renew. A child always waits, since it cannot know whether its ancestors
     * have undos.
     */
    private static boolean mustAwaitWorker(ExecutionDraft draft) {
        WorkRow work = draft.work();
        return (work != null && work.token() != null && work.dueAt().isAfter(draft.now))
                || !draft.cleanup().undo().isEmpty()
                || draft.origin.lineage() != null;
    }

    private static void close(ExecutionDraft draft, Closing closing, boolean stepIsRunning) {
        draft.setCleanup(draft.cleanup().with(closing));
        draft.dropWaitResult();
        ChildRules.abandonAll(draft);
        boolean hasChildren = draft.cleanup().openChildGroup().isPresent();
        boolean hasUndos = !draft.cleanup().undo().isEmpty();
        boolean waitsForStep = stepIsRunning && mustAwaitWorker(draft);
        if (hasChildren || hasUndos || waitsForStep) {
            draft.record(
                    new ExecutionUnwinding(closing.status(), closing.failure(), closing.reason()), closing.actor());
        }
        // Otherwise the step's report, or the end of its lease, continues the unwinding.
        if (!waitsForStep) {
            unwind(draft);
        }
    }
}
