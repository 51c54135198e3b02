package dev.fermata.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.ExecutionRow;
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
    private volatile @Nullable Connection connection;
    private volatile boolean timedOut;

    Attempt(ExecutionRow execution, String node, int number, Lease lease) {
        this.execution = execution;
        this.node = node;
        this.number = number;
        this.lease = lease;
    }

    void lend(Connection lent) {
        connection = lent;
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

    /** A UUID, because that is short and plain enough for any system's idempotency header. */
    @Override
    public String idempotencyKey() {
        return UUID.nameUUIDFromBytes((execution.id() + ":" + execution.passes() + ":" + node).getBytes(UTF_8))
                .toString();
    }

    @Override
    public boolean isCancelled() {
        return timedOut || lease.isLost();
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
        return "Step " + Text.quote(node) + " of " + execution.origin().definition() + ", execution " + execution.id();
    }
}
