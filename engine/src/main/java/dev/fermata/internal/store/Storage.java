package dev.fermata.internal.store;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.addon.store.TokenStore;
import java.sql.Connection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An open store.
 *
 * <p>Every operation of every port throws {@link UnavailableException} if the database is unreachable, {@link
 * ContentionException} for a lock timeout or a deadlock, and {@link StoreException} for anything else.
 */
public interface Storage extends AutoCloseable {
    /** A transaction for the engine's own statements. The database ends it if it is idle for about a lease. */
    Transaction begin();

    /**
     * Like {@link #begin}, for a transaction that starts with {@link TransitionStore#lock} in the mode {@code SKIP}.
     */
    Transaction beginForBatch();

    /**
     * A transaction for a user's SQL, which has no time limit while it is {@linkplain Transaction#keepAlive
     * kept alive}.
     */
    Transaction beginForStep();

    /** The caller's own transaction, which the result neither commits nor closes. */
    Transaction join(Connection connection);

    TransitionStore transitions();

    WorkStore work();

    SweepStore sweeps();

    ScheduleStore schedules();

    NoticeStore notices();

    OutboxStore outbox();

    MailStore mail();

    TrackingStore tracking();

    /** The tracking table within a transaction of the write path. */
    TrackingStore tracking(Transaction transaction);

    MessageStore messages();

    SubstitutionStore substitutions();

    SubstitutionStore substitutions(Transaction transaction);

    DefinitionStore definitions();

    VersionStore versions();

    UptimeStore uptime();

    TokenStore tokens();

    RetentionStore retention();

    /** Erases within the caller's transaction, or else in one of the store's own. */
    ErasureStore erasures(@Nullable Transaction joined);

    QueryStore queries();

    /** Queries that see what the transaction has written. */
    QueryStore queries(Transaction transaction);

    /** Empty if notifications are switched off. */
    Optional<PeerChannel> peers();

    /** How many connections the engine may count on. */
    int connections();

    /** Throws unless the database answers and accepts writes. */
    void ping();

    @Override
    void close();
}
