package dev.fermata.internal.transition;

import dev.fermata.execution.Failure;
import dev.fermata.internal.text.Limits;
import java.util.UUID;

/** What a worker's report does to its execution. */
final class WorkerRules {
    private static final Failure LOOP_LIMIT = Failure.of(
            FailureCodes.LOOP_LIMIT,
            "The execution has been through another " + Limits.PASSES
                    + " steps and waits. If that is no runaway loop, retry it.");

    private WorkerRules() {}

    static Reply advance(Draft draft, Stimulus.Advance advance) {
        WorkRow work = draft.work();
        if (work == null || !advance.token().equals(work.token())) {
            return work != null && advance.nextToken().equals(work.token()) ? Reply.REPEATED : Reply.FENCED;
        }
        if (advance.state() != null) {
            draft.replaceState(advance.state());
            draft.moveTo(advance.node());
        }
        advance.trail().forEach(draft::record);

        Next next = advance.next();
        boolean passed = advance.passed() || next instanceof Next.Suspend;
        if (passed && draft.pass() && !(next instanceof Next.Leave)) {
            draft.stall(LOOP_LIMIT);
        } else {
            proceed(draft, next, work, advance.nextToken());
        }
        return Reply.APPLIED;
    }

    private static void proceed(Draft draft, Next next, WorkRow work, UUID nextToken) {
        if (next instanceof Next.Run run) {
            WorkRow ready = WorkRow.ready(draft.now);
            draft.run(run.keepFor() == null ? ready : ready.leased(nextToken, draft.now.plus(run.keepFor())));
        } else if (next instanceof Next.Suspend suspend) {
            SuspensionRules.open(draft, suspend.question());
        } else if (next instanceof Next.Leave leave) {
            draft.follow(leave.exit());
        } else if (next instanceof Next.RetryLater retry) {
            draft.runAfter(retry.failure(), new WorkRow(draft.now.plus(retry.delay()), null, work.attempts()));
        } else if (next instanceof Next.Stall stall) {
            draft.stall(stall.failure());
        } else if (next instanceof Next.HandBack handBack) {
            draft.reschedule(new WorkRow(draft.now.plus(handBack.delay()), null, work.attempts() - 1));
        }
    }
}
