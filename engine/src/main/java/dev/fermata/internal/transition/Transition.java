package dev.fermata.internal.transition;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.ballot.Denial;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Applies stimuli to one execution. The same arguments always give the same change. */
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

    public Change start(Stimulus.Start start) {
        return start(start, Agenda.EMPTY);
    }

    Change start(Stimulus.Start start, Agenda agenda) {
        Origin origin = start.origin();
        ExecutionRow fresh = new ExecutionRow(
                origin,
                ExecutionStatus.RUNNING,
                start.node(),
                start.state(),
                null,
                agenda,
                0,
                0,
                null,
                null,
                null,
                now,
                null);
        Draft draft = new Draft(new Snapshot(fresh, null, Map.of()), now, ids, downtime);
        draft.record(
                Event.EXECUTION_STARTED,
                origin.initiator(),
                Details.of("version", origin.definition().version()));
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
    public static Reply startAgain(Stimulus.Start start, Origin existing) {
        boolean sameCall = existing.id().equals(start.origin().id());
        boolean sameInput = start.hasInputOf(existing);
        boolean mayRead = start.initiator() == null || existing.isOwnedBy(start.initiator());
        return sameCall ? Reply.APPLIED : sameInput && mayRead ? Reply.REPEATED : Reply.KEY_CONFLICT;
    }

    /**
     * Applies the stimuli in their order.
     *
     * @param unwanted whether an ancestor is closing. Its notice is on the way, and nothing may get in ahead of that.
     */
    public Change apply(Snapshot before, boolean unwanted, List<? extends Stimulus> stimuli) {
        Draft draft = new Draft(before, now, ids, downtime);
        if (unwanted) {
            hear(draft, new Notice.Stop());
        }
        List<Reply> replies = new ArrayList<>();
        for (Stimulus stimulus : stimuli) {
            try {
                replies.add(apply(draft, stimulus));
            } catch (Denial denial) {
                draft.denials.put(replies.size(), denial);
                replies.add(Reply.DENIED);
            }
        }
        ChildRules.report(draft, before.execution().status()).ifPresent(draft::cause);
        return draft.toChange(before, replies);
    }

    private static Reply apply(Draft draft, Stimulus stimulus) {
        if (stimulus instanceof Stimulus.Advance advance) {
            return WorkerRules.advance(draft, advance);
        } else if (stimulus instanceof Stimulus.Act act) {
            return MotionRules.act(draft, act);
        } else if (stimulus instanceof Stimulus.Expire expire) {
            return SuspensionRules.expire(draft, expire);
        } else if (stimulus instanceof Stimulus.Cancel cancel) {
            return OperatorRules.cancel(draft, cancel);
        } else if (stimulus instanceof Stimulus.Stuck stuck) {
            return WorkerRules.stall(draft, stuck);
        } else if (stimulus instanceof Stimulus.SkipUndo skip) {
            return UndoRules.skip(draft, skip);
        } else if (stimulus instanceof Stimulus.Retry retry) {
            return OperatorRules.retry(draft, retry);
        } else if (stimulus instanceof Stimulus.Signal signal) {
            return SignalRules.receive(draft, signal);
        } else if (stimulus instanceof Stimulus.Move move) {
            return MoveRules.move(draft, move);
        } else if (stimulus instanceof Stimulus.Told told) {
            return hear(draft, told.notice());
        } else if (stimulus instanceof Stimulus.Launch launch) {
            BatchRules.launch(draft, launch);
            return Reply.APPLIED;
        }
        throw new IllegalArgumentException("An execution that exists cannot be started");
    }

    private static Reply hear(Draft draft, Notice notice) {
        if (notice instanceof Notice.Stop) {
            return OperatorRules.stop(draft, null, "Its parent no longer needs it.");
        } else if (notice instanceof Notice.TryAgain) {
            return OperatorRules.tryAgain(draft, null);
        } else if (notice instanceof Notice.ChildMoved moved) {
            ChildRules.count(draft, moved);
        }
        return Reply.APPLIED;
    }
}
