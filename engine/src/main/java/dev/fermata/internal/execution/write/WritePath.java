package dev.fermata.internal.execution.write;

import dev.fermata.internal.execution.transition.Change;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.write.UnitOfWork.Access;
import dev.fermata.internal.instance.trace.Traces;
import dev.fermata.internal.store.BatchTooLargeException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.Transaction;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Every change to an execution goes through here, whoever owns the transaction.
 *
 * <p>Each round trip to the database costs a wake-up on both sides, so a batch takes only three: lock, read, and write
 * together with the commit. Starts without a key, and decisions, take two. Transactional steps and calls in a caller's
 * transaction are never batched, because their transaction is not the engine's to share.
 */
@Singleton
public final class WritePath {
    private static final Logger LOG = LoggerFactory.getLogger(WritePath.class);

    private final Storage storage;
    private final HandOff handOff;
    private final Traces traces;
    private final UptimeRecorder uptime;
    private final List<CommitObserver> observers = new CopyOnWriteArrayList<>();

    @Inject
    WritePath(Storage storage, HandOff handOff, Traces traces, UptimeRecorder uptime) {
        this.storage = storage;
        this.handOff = handOff;
        this.traces = traces;
        this.uptime = uptime;
    }

    public void observe(CommitObserver observer) {
        observers.add(observer);
    }

    /**
     * Commits the commands in one new transaction, which skips locked executions. There is one result for each command.
     *
     * @throws BatchTooLargeException if the executions would not fit into memory together
     */
    public List<CommandResult> commit(List<? extends Command> commands) {
        return commit(commands, (transaction, results) -> {});
    }

    /** Like {@link #commit(List)}, with more writes that depend on the results and commit with them. */
    public List<CommandResult> commit(
            List<? extends Command> commands, BiConsumer<Transaction, List<CommandResult>> alongside) {
        return commit(commands, false, Access.BATCH, alongside);
    }

    /** Like {@link #commit(List, BiConsumer)}, for commands that must commit together whatever their size. */
    public List<CommandResult> commitWhole(
            List<? extends Command> commands, BiConsumer<Transaction, List<CommandResult>> alongside) {
        return commit(commands, false, Access.WHOLE_BATCH, alongside);
    }

    /** Like {@link #commit(List)}, for a command that an earlier transaction may have committed. */
    CommandResult commitAgain(Command command) {
        return commit(List.of(command), true, Access.WHOLE_BATCH, (transaction, results) -> {})
                .get(0);
    }

    /** Commits a transactional step's transaction together with its report, unless the report is refused. */
    public CommandResult commitWith(Transaction transaction, Command.Advance advance) {
        UnitOfWork unit =
                UnitOfWork.apply(storage.transitions(), uptime, transaction, List.of(advance), false, Access.ALONE);
        CommandResult result = unit.results().get(0);
        if (result.reply() == Reply.APPLIED) {
            finish(unit, changes -> {
                Set<String> subscriptions = storage.transitions().write(transaction, unit.unwritten(), changes);
                transaction.commit();
                return subscriptions;
            });
        }
        return result;
    }

    /** Writes in the caller's transaction, and leaves the commit to them. */
    public CommandResult writeIn(Transaction callers, Command command) {
        UnitOfWork unit = UnitOfWork.apply(
                storage.transitions(), uptime, callers, traces.withRootSpans(List.of(command)), false, Access.ALONE);
        storage.transitions().write(callers, unit.unwritten(), unit.changes());
        observers.forEach(CommitObserver::mayCommitSoon);
        return unit.results().get(0);
    }

    private List<CommandResult> commit(
            List<? extends Command> commands,
            boolean sentBefore,
            Access access,
            BiConsumer<Transaction, List<CommandResult>> alongside) {
        try (Transaction transaction = storage.beginForBatch()) {
            UnitOfWork unit = UnitOfWork.apply(
                    storage.transitions(), uptime, transaction, traces.withRootSpans(commands), sentBefore, access);
            alongside.accept(transaction, unit.results());
            return finish(
                    unit, changes -> storage.transitions().writeAndCommit(transaction, unit.unwritten(), changes));
        }
    }

    private List<CommandResult> finish(UnitOfWork unit, Function<List<Change>, Set<String>> writeAndCommit) {
        HandOff.Reservation workers = handOff.reserve();
        Committed commit;
        try {
            List<Change> changes = unit.changes().stream()
                    .map(change -> workers.offer(change, unit.now()))
                    .toList();
            long notBefore = System.nanoTime();
            commit = new Committed(unit.now(), changes, writeAndCommit.apply(changes), notBefore);
        } catch (Throwable failure) {
            workers.cancel();
            throw failure;
        }
        workers.begin();
        for (CommitObserver observer : observers) {
            try {
                observer.committed(commit);
            } catch (RuntimeException e) {
                LOG.error("An observer of a commit failed. The commit stands, and polling will catch up.", e);
            }
        }
        return unit.results();
    }
}
