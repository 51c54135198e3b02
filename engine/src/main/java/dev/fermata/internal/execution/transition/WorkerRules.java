package dev.fermata.internal.execution.transition;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.internal.event.data.EventData.SleepStarted;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What a worker's report does to its execution. */
final class WorkerRules {
    private static final Failure LOOP_LIMIT = Failure.of(
            FailureCodes.LOOP_LIMIT,
            "The execution has been through another " + Limits.PASSES
                    + " steps and waits. If that is no runaway loop, retry it.");
    private static final Failure UNDO_LIMIT = Failure.of(
            FailureCodes.LOOP_LIMIT,
            "The execution has " + Limits.UNDOS + " steps to undo, and may have no more. Cancel it to undo them.");

    private static final Set<String> STEP_RESULTS = Set.of(Event.STEP_COMPLETED, Event.STEP_FAILED);

    private WorkerRules() {}

    static Reply advance(ExecutionDraft draft, Command.Advance advance) {
        WorkRow work = draft.work();
        if (work == null || !advance.token().equals(work.token())) {
            return work != null && advance.nextToken().equals(work.token()) ? Reply.REPEATED : Reply.FENCED;
        }
        if (draft.status() == ExecutionStatus.STALLED) {
            // The attempt that was stuck is over.
            draft.run(work);
        }
        if (draft.agenda().isStopping()) {
            endLastTurn(draft, advance);
            return Reply.TOO_LATE;
        }
        if (advance.state() != null) {
            draft.replaceState(advance.state());
            draft.moveTo(advance.node());
            draft.set(draft.agenda().awaiting(advance.confirmations()));
        }
        advance.trail().forEach(draft::record);
        NodeOutcome next = advance.next();
        boolean waits =
                next instanceof NodeOutcome.Wait && draft.agenda().openFan().isEmpty();
        boolean passes = advance.passed() || waits;
        if (passes) {
            draft.countPass();
        }
        if (passes && draft.passes() % Limits.PASSES == 0 && !(next instanceof NodeOutcome.Leave)) {
            draft.stall(LOOP_LIMIT);
        } else {
            next.applyTo(draft, advance.nextToken());
        }
        return Reply.APPLIED;
    }

    static Reply stall(ExecutionDraft draft, Command.Stuck stuck) {
        WorkRow work = draft.work();
        if (work == null || !stuck.token().equals(work.token())) {
            return Reply.FENCED;
        } else if (draft.status() == ExecutionStatus.STALLED) {
            return Reply.REPEATED;
        }
        draft.stallKeepingWork(stuck.failure());
        return Reply.APPLIED;
    }

    /**
     * The execution was cancelled during this turn, and has waited only for it. What its step did has happened, and the
     * undo needs the state. The rest of the way, with any messages, is dropped.
     */
    private static void endLastTurn(ExecutionDraft draft, Command.Advance advance) {
        if (advance.state() != null) {
            draft.replaceState(advance.state());
        }
        advance.trail().stream()
                .filter(visit -> STEP_RESULTS.contains(visit.type()))
                .forEach(draft::record);
        EndingRules.unwind(draft);
    }

    static void sleep(ExecutionDraft draft, Instant until) {
        draft.record(new SleepStarted(until));
        draft.followWith(Json.NULL, new Exit.To(draft.node()));
        draft.await(new WorkRow(until, null, 0));
    }

    static void run(ExecutionDraft draft, NodeOutcome.Run run, UUID nextToken) {
        if (run.armsUndo()) {
            if (draft.agenda().undo().stream()
                            .filter(PendingCleanup.Undo::isStep)
                            .count()
                    >= Limits.UNDOS) {
                draft.stall(UNDO_LIMIT);
                return;
            }
            draft.set(draft.agenda()
                    .arming(List.of(new PendingCleanup.Undo(draft.origin.id(), draft.node(), draft.passes()))));
        }
        WorkRow ready = WorkRow.ready(draft.now);
        draft.run(run.keepFor() == null ? ready : ready.leased(nextToken, draft.now.plus(run.keepFor())));
    }
}
