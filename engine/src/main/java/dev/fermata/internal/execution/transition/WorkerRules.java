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
            // The attempt that was stuck has returned.
            draft.run(work);
        }
        if (draft.cleanup().isStopping()) {
            applyWhileStopping(draft, advance);
            return Reply.TOO_LATE;
        }
        if (advance.state() != null) {
            draft.replaceState(advance.state());
            draft.moveTo(advance.node());
            draft.setCleanup(draft.cleanup().withConfirmations(advance.confirmations()));
        }
        advance.events().forEach(draft::record);
        NodeOutcome outcome = advance.outcome();
        boolean waits = outcome instanceof NodeOutcome.Wait
                && draft.cleanup().openChildGroup().isEmpty();
        boolean passes = advance.passed() || waits;
        if (passes) {
            draft.countPass();
        }
        if (passes && draft.passes() % Limits.PASSES == 0 && !(outcome instanceof NodeOutcome.Leave)) {
            draft.stall(LOOP_LIMIT);
        } else {
            outcome.applyTo(draft, advance.nextToken());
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
     * The execution was cancelled during this worker iteration, and has waited only for it. The step has run, and its
     * undo needs the state. Whatever the worker did after the step, including any messages, is dropped.
     */
    private static void applyWhileStopping(ExecutionDraft draft, Command.Advance advance) {
        if (advance.state() != null) {
            draft.replaceState(advance.state());
        }
        advance.events().stream()
                .filter(event -> STEP_RESULTS.contains(event.type()))
                .forEach(draft::record);
        EndingRules.unwind(draft);
    }

    static void sleep(ExecutionDraft draft, Instant until) {
        draft.record(new SleepStarted(until));
        draft.followWith(Json.NULL, new Exit.To(draft.node()));
        draft.await(new WorkRow(until, null, 0));
    }

    static void run(ExecutionDraft draft, NodeOutcome.Run run, UUID nextToken) {
        if (run.registersUndo()) {
            if (draft.cleanup().undo().stream()
                            .filter(PendingCleanup.Undo::isStep)
                            .count()
                    >= Limits.UNDOS) {
                draft.stall(UNDO_LIMIT);
                return;
            }
            draft.setCleanup(draft.cleanup()
                    .plusUndos(List.of(new PendingCleanup.Undo(draft.origin.id(), draft.node(), draft.passes()))));
        }
        WorkRow ready = WorkRow.ready(draft.now);
        draft.run(run.keepFor() == null ? ready : ready.leased(nextToken, draft.now.plus(run.keepFor())));
    }
}
