package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.event.data.EventData.ExecutionCancelled;
import dev.fermata.internal.event.data.EventData.ExecutionCompleted;
import dev.fermata.internal.event.data.EventData.ExecutionFailed;
import dev.fermata.internal.event.data.EventData.ExecutionUnwinding;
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
                close(draft, new PendingCleanup.Closing(draft.node(), fail.failure(), null, null), false);
                return draft;
            }
        });
    }

    static void cancel(ExecutionDraft draft, @Nullable String actor, @Nullable String reason) {
        SuspensionRules.cancelPending(draft, actor);
        WorkRow work = draft.work();
        // A worker that holds a batch only reads its next page.
        boolean stepIsRunning =
                work != null && work.token() != null && draft.agenda().openFan().isEmpty();
        close(draft, new PendingCleanup.Closing(draft.node(), null, actor, reason), stepIsRunning);
    }

    /** Takes the next step toward the end: waits for children, hands an undo to a worker, or ends. */
    static void unwind(ExecutionDraft draft) {
        PendingCleanup pendingCleanup = draft.agenda();
        PendingCleanup.Closing closing = requireNonNull(pendingCleanup.closing());
        if (pendingCleanup.openFan().isPresent()) {
            draft.await(null);
        } else if (!pendingCleanup.undo().isEmpty()) {
            draft.set(pendingCleanup.with(closing.beginningToUndo()));
            follow(draft, new Exit.To(pendingCleanup.nextUndo().node()));
        } else {
            end(draft, closing);
        }
    }

    /** Ends one that waits only for a step whose node is gone. There may be no other node that holds its version. */
    static boolean endIfAbandoned(ExecutionDraft draft) {
        boolean abandoned =
                draft.agenda().isStopping() && draft.agenda().openFan().isEmpty() && !mustAwaitWorker(draft);
        if (abandoned) {
            unwind(draft);
        }
        return abandoned;
    }

    static void dropNextUndo(ExecutionDraft draft) {
        draft.set(draft.agenda().withoutNextUndo());
        unwind(draft);
    }

    private static void end(ExecutionDraft draft, PendingCleanup.Closing closing) {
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
     * The end waits for a step that holds its lease. An undo waits even for a lease that has run out, which a live node
     * may yet renew, and a child cannot know whether its ancestors have undos.
     */
    private static boolean mustAwaitWorker(ExecutionDraft draft) {
        WorkRow work = draft.work();
        return (work != null && work.token() != null && work.dueAt().isAfter(draft.now))
                || !draft.agenda().undo().isEmpty()
                || draft.origin.lineage() != null;
    }

    private static void close(ExecutionDraft draft, PendingCleanup.Closing closing, boolean stepIsRunning) {
        draft.set(draft.agenda().with(closing));
        draft.dropCue();
        ChildRules.abandonAll(draft);
        boolean hasChildren = draft.agenda().openFan().isPresent();
        boolean hasUndo = !draft.agenda().undo().isEmpty();
        boolean waitsForStep = stepIsRunning && mustAwaitWorker(draft);
        if (hasChildren || hasUndo || waitsForStep) {
            draft.record(
                    new ExecutionUnwinding(closing.status(), closing.failure(), closing.reason()), closing.actor());
        }
        // Otherwise the step's report, or the end of its lease, goes on from here.
        if (!waitsForStep) {
            unwind(draft);
        }
    }
}
