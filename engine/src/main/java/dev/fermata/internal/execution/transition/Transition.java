package dev.fermata.internal.execution.transition;

import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.event.data.EventData.ExecutionStarted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Applies commands to one execution. The same arguments always give the same change. */
public final class Transition {
    private final Instant now;
    private final Supplier<UUID> ids;
    private final Downtime downtime;

    /** Takes the database's time, read after the locks were taken, and a source of ids for new suspensions. */
    public Transition(Instant now, Supplier<UUID> ids) {
        this(now, ids, Downtime.NONE);
    }

    /** The downtime must cover the life of every suspension that is due for its automatic approval. */
    public Transition(Instant now, Supplier<UUID> ids, Downtime downtime) {
        this.now = now;
        this.ids = ids;
        this.downtime = downtime;
    }

    public Change start(Command.Start start) {
        return start(start, PendingCleanup.EMPTY);
    }

    Change start(Command.Start start, PendingCleanup cleanup) {
        Origin origin = start.origin();
        ExecutionRow fresh = new ExecutionRow(
                origin,
                ExecutionStatus.RUNNING,
                start.node(),
                start.state(),
                null,
                cleanup,
                0,
                0,
                null,
                null,
                null,
                now,
                null);
        ExecutionDraft draft = new ExecutionDraft(new Snapshot(fresh, null, Map.of()), now, ids, downtime);
        draft.record(new ExecutionStarted(origin.definition().version()), origin.initiator());
        if (start.suspension() == null) {
            draft.run(WorkRow.ready(now));
        } else {
            SuspensionRules.open(draft, start.suspension());
        }
        if (start.signal() != null) {
            SignalRules.receive(draft, start.signal());
        }
        return draft.toChange(null, List.of(Reply.APPLIED));
    }

    /** The reply to a start whose id or key already belongs to an existing execution. */
    public static Reply startAgain(Command.Start start, Origin existing) {
        boolean sameCall = existing.id().equals(start.origin().id());
        boolean sameInput = start.hasInputOf(existing);
        boolean mayRead = start.initiator() == null || existing.isOwnedBy(start.initiator());
        return sameCall ? Reply.APPLIED : sameInput && mayRead ? Reply.REPEATED : Reply.KEY_CONFLICT;
    }

    /**
     * Applies the commands in their order.
     *
     * @param ancestorClosing if so, the execution is stopped first, without waiting for the ancestor's notice
     */
    public Change apply(Snapshot before, boolean ancestorClosing, List<? extends Command> commands) {
        ExecutionDraft draft = new ExecutionDraft(before, now, ids, downtime);
        if (ancestorClosing) {
            new Notice.Stop().applyTo(draft);
        }
        List<Reply> replies = new ArrayList<>();
        for (Command command : commands) {
            try {
                replies.add(command.applyTo(draft));
            } catch (Denial denial) {
                draft.denials.put(replies.size(), denial);
                replies.add(Reply.DENIED);
            }
        }
        ChildRules.noticeToParent(draft, before.execution().status()).ifPresent(draft::addEffect);
        return draft.toChange(before, replies);
    }
}
