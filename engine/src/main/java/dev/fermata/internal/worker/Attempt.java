package dev.fermata.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.internal.definition.DefinitionId;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Agenda;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.Origin;
import dev.fermata.workflow.TransactionContext;
import java.sql.Connection;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a step is told about its attempt. */
final class Attempt implements TransactionContext {
    private final ExecutionRow execution;
    private final String node;
    private final int number;
    private final Lease lease;
    private final Agenda.@Nullable Armed undone;
    private volatile @Nullable Connection connection;
    private volatile boolean timedOut;

    Attempt(ExecutionRow execution, String node, int number, Lease lease) {
        this.execution = execution;
        this.node = node;
        this.number = number;
        this.lease = lease;
        this.undone =
                execution.agenda().closing() == null ? null : execution.agenda().nextUndo();
    }

    void lend(Connection lent) {
        connection = lent;
    }

    boolean hasLostItsLease() {
        return lease.isLost();
    }

    DefinitionId definition() {
        return execution.origin().definition();
    }

    Origin origin() {
        return execution.origin();
    }

    boolean isUndo() {
        return undone != null;
    }

    void timeOut() {
        timedOut = true;
    }

    @Override
    public UUID executionId() {
        return execution.id();
    }

    @Override
    public String tenant() {
        return execution.origin().tenant();
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(execution.origin().key());
    }

    @Override
    public Optional<Instant> slot() {
        return Optional.ofNullable(execution.origin().slot());
    }

    @Override
    public String node() {
        return node;
    }

    @Override
    public int attempt() {
        return number;
    }

    @Override
    public String idempotencyKey() {
        return undone == null
                ? key(new Agenda.Armed(execution.id(), node, execution.passes()), "")
                : key(undone, ":undo");
    }

    @Override
    public Optional<String> undoneKey() {
        return Optional.ofNullable(undone).map(run -> key(run, ""));
    }

    @Override
    public boolean isCancelled() {
        return timedOut || lease.isLost() || (undone == null && lease.isClosing());
    }

    @Override
    public Connection connection() {
        Connection lent = connection;
        if (lent == null) {
            throw new IllegalStateException("Only a transactional step has a connection.");
        }
        return lent;
    }

    @Override
    public String toString() {
        return (undone == null ? "Step " : "The undo of step ") + Text.quote(node) + " of "
                + execution.origin().definition() + ", execution " + execution.id();
    }

    /** A UUID, because that is short and plain enough for any system's idempotency header. */
    private static String key(Agenda.Armed run, String suffix) {
        return UUID.nameUUIDFromBytes(
                        (run.executionId() + ":" + run.passes() + suffix + ":" + run.ranAs()).getBytes(UTF_8))
                .toString();
    }
}
