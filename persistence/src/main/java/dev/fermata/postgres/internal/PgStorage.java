package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.WORK;

import dev.fermata.internal.addon.store.TokenStore;
import dev.fermata.internal.store.DefinitionStore;
import dev.fermata.internal.store.ErasureStore;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.store.MessageStore;
import dev.fermata.internal.store.NoticeStore;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.PeerChannel;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.RetentionStore;
import dev.fermata.internal.store.ScheduleStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.SubstitutionStore;
import dev.fermata.internal.store.SweepStore;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.store.UptimeStore;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.postgres.internal.api.PgQueryStore;
import dev.fermata.postgres.internal.api.PgTokenStore;
import dev.fermata.postgres.internal.approval.PgSubstitutionStore;
import dev.fermata.postgres.internal.connection.ConnectionSource;
import dev.fermata.postgres.internal.event.PgMailStore;
import dev.fermata.postgres.internal.event.PgOutboxStore;
import dev.fermata.postgres.internal.execution.PgNoticeStore;
import dev.fermata.postgres.internal.execution.PgSweepStore;
import dev.fermata.postgres.internal.execution.PgTransitionStore;
import dev.fermata.postgres.internal.execution.PgWorkStore;
import dev.fermata.postgres.internal.instance.PgPeerChannel;
import dev.fermata.postgres.internal.instance.PgUptimeStore;
import dev.fermata.postgres.internal.queue.PgMessageStore;
import dev.fermata.postgres.internal.queue.PgTrackingStore;
import dev.fermata.postgres.internal.retention.PgErasureStore;
import dev.fermata.postgres.internal.retention.PgRetentionStore;
import dev.fermata.postgres.internal.schedule.PgScheduleStore;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.JoinedTransaction;
import dev.fermata.postgres.internal.sql.SessionWatchdog;
import dev.fermata.postgres.internal.workflow.PgDefinitionStore;
import dev.fermata.postgres.internal.workflow.PgVersionStore;
import java.sql.Connection;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open store: the ports, on one pool and one schema. */
final class PgStorage implements Storage {
    private final ConnectionSource pool;
    private final StoreSettings settings;
    private final Database database;
    private final SessionWatchdog watchdog;
    private final TransitionStore transitions;

    PgStorage(ConnectionSource pool, StoreSettings settings, Duration lease) {
        this.pool = pool;
        this.settings = settings;
        this.database = Database.on(pool.dataSource(), settings.schema(), lease, pool.fallbackTimeout());
        this.watchdog = new SessionWatchdog(database, lease);
        this.transitions = new PgTransitionStore(database);
    }

    @Override
    public Transaction begin() {
        return database.begin();
    }

    @Override
    public Transaction beginForBatch() {
        return database.beginWithoutIdleLimit();
    }

    @Override
    public Transaction beginForStep() {
        return watchdog.begin();
    }

    @Override
    public Transaction join(Connection connection) {
        return JoinedTransaction.on(connection);
    }

    @Override
    public TransitionStore transitions() {
        return transitions;
    }

    @Override
    public WorkStore work() {
        return new PgWorkStore(database);
    }

    @Override
    public SweepStore sweeps() {
        return new PgSweepStore(database);
    }

    @Override
    public ScheduleStore schedules() {
        return new PgScheduleStore(database);
    }

    @Override
    public NoticeStore notices() {
        return new PgNoticeStore(database);
    }

    @Override
    public OutboxStore outbox() {
        return new PgOutboxStore(database);
    }

    @Override
    public MailStore mail() {
        return new PgMailStore(database);
    }

    @Override
    public TrackingStore tracking() {
        return new PgTrackingStore(database);
    }

    @Override
    public TrackingStore tracking(Transaction transaction) {
        return new PgTrackingStore(database.within(transaction));
    }

    @Override
    public SubstitutionStore substitutions() {
        return new PgSubstitutionStore(database);
    }

    @Override
    public SubstitutionStore substitutions(Transaction transaction) {
        return new PgSubstitutionStore(database.within(transaction));
    }

    @Override
    public MessageStore messages() {
        return new PgMessageStore(database);
    }

    @Override
    public DefinitionStore definitions() {
        return new PgDefinitionStore(database);
    }

    @Override
    public TokenStore tokens() {
        return new PgTokenStore(database);
    }

    @Override
    public ErasureStore erasures(@Nullable Transaction joined) {
        return new PgErasureStore(joined == null ? database : database.within(joined));
    }

    @Override
    public RetentionStore retention() {
        return new PgRetentionStore(database);
    }

    @Override
    public VersionStore versions() {
        return new PgVersionStore(database);
    }

    @Override
    public UptimeStore uptime() {
        return new PgUptimeStore(database);
    }

    @Override
    public QueryStore queries() {
        return new PgQueryStore(database);
    }

    @Override
    public QueryStore queries(Transaction transaction) {
        return new PgQueryStore(database.within(transaction));
    }

    @Override
    public Optional<PeerChannel> peers() {
        return settings.notifies() && !pool.behindPooler()
                ? Optional.of(new PgPeerChannel(database, settings.schema()))
                : Optional.empty();
    }

    @Override
    public int connections() {
        return pool.capacity(settings.poolSize());
    }

    @Override
    public void ping() {
        // A statement that writes nothing is still refused by a database that is read-only. The clock checks
        // the schema's version.
        database.run(sql -> sql.deleteFrom(WORK).where(database.now().isNull()).execute());
    }

    @Override
    public void close() {
        watchdog.close();
        pool.close();
    }
}
