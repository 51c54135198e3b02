package dev.fermata.internal.execution.transition;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.approval.ballot.Denial;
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

    Change start(Command.Start start, PendingCleanup pendingCleanup) {
        Origin origin = start.origin();
        ExecutionRow fresh = new ExecutionRow(
                origin,
                ExecutionStatus.RUNNING,
                start.node(),
                start.state(),
                null,
                pendingCleanup,
                0,
                0,
                null,
                null,
                null,
                now,
                null);
        ExecutionDraft draft = new ExecutionDraft(new Snapshot(fresh, null, Map.of()), now, ids, downtime);
        draft.record(
                Event.EXECUTION_STARTED,
                origin.initiator(),
                EventDetails.of("version", origin.definition().version()));
        if (start.question() == null) {
            draft.run(WorkRow.ready(now));
        } else {
            SuspensionRules.open(draft, start.question());
        }
        if (start.signal() != null) {
            SignalRules.receive(draft, start.signal());
        }
        return draft.toChange(null, List.of(Reply.APPLIED));
    }

    /** Judges a start whose id or key is already taken by this execution. */
    public static Reply startAgain(Command.Start start, Origin existing) {
        boolean sameCall = existing.id().equals(start.origin().id());
        boolean sameInput = start.hasInputOf(existing);
        boolean mayRead = start.initiator() == null || existing.isOwnedBy(start.initiator());
        return sameCall ? Reply.APPLIED : sameInput && mayRead ? Reply.REPEATED : Reply.KEY_CONFLICT;
    }

    /**
     * Applies the commands in their order.
     *
     * @param unwanted whether an ancestor is closing. Its notice is on the way, and nothing may get in ahead of that.
     */
    public Change apply(Snapshot before, boolean unwanted, List<? extends Command> commands) {
        ExecutionDraft draft = new ExecutionDraft(before, now, ids, downtime);
        if (unwanted) {
            hear(draft, new Notice.Stop());
        }
        List<Reply> replies = new ArrayList<>();
        for (Command command : commands) {
            try {
                replies.add(apply(draft, command));
            } catch (Denial denial) {
                draft.denials.put(replies.size(), denial);
                replies.add(Reply.DENIED);
            }
        }
        ChildRules.report(draft, before.execution().status()).ifPresent(draft::cause);
        return draft.toChange(before, replies);
    }

    private static Reply apply(ExecutionDraft draft, Command command) {
        if (command instanceof Command.Advance advance) {
            return WorkerRules.advance(draft, advance);
        } else if (command instanceof Command.ApplyAction applyAction) {
            return ActionRules.act(draft, applyAction);
        } else if (command instanceof Command.Expire expire) {
            return SuspensionRules.expire(draft, expire);
        } else if (command instanceof Command.Cancel cancel) {
            return OperatorRules.cancel(draft, cancel);
        } else if (command instanceof Command.Stuck stuck) {
            return WorkerRules.stall(draft, stuck);
        } else if (command instanceof Command.SkipUndo skip) {
            return UndoRules.skip(draft, skip);
        } else if (command instanceof Command.Retry retry) {
            return OperatorRules.retry(draft, retry);
        } else if (command instanceof Command.Signal signal) {
            return SignalRules.receive(draft, signal);
        } else if (command instanceof Command.Move move) {
            return MoveRules.move(draft, move);
        } else if (command instanceof Command.ApplyNotice applyNotice) {
            return hear(draft, applyNotice.notice());
        } else if (command instanceof Command.StartItems startItems) {
            BatchRules.launch(draft, startItems);
            return Reply.APPLIED;
        }
        throw new IllegalArgumentException("An execution that exists cannot be started");
    }

    private static Reply hear(ExecutionDraft draft, Notice notice) {
        if (notice instanceof Notice.Stop) {
            return OperatorRules.stop(draft, null, "Its parent no longer needs it.");
        } else if (notice instanceof Notice.Retry) {
            return OperatorRules.tryAgain(draft, null);
        } else if (notice instanceof Notice.ChildMoved moved) {
            ChildRules.count(draft, moved);
        }
        return Reply.APPLIED;
    }
}
