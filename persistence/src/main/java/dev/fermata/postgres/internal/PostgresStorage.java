package dev.fermata.postgres.internal;

import static dev.fermata.postgres.internal.schema.Tables.WORK;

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
import dev.fermata.internal.store.SubstituteStore;
import dev.fermata.internal.store.SweepStore;
import dev.fermata.internal.store.TokenStore;
import dev.fermata.internal.store.TrackingStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore;
import dev.fermata.internal.store.UptimeStore;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.store.WorkStore;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.JoinedTransaction;
import dev.fermata.postgres.internal.sql.SessionWatchdog;
import java.sql.Connection;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An open store: the ports, on one pool and one schema. */
final class PostgresStorage implements Storage {
    private final Pool pool;
    private final StoreSettings settings;
    private final Database database;
    private final SessionWatchdog watchdog;
    private final TransitionStore transitions;

    PostgresStorage(Pool pool, StoreSettings settings, Duration lease) {
        this.pool = pool;
        this.settings = settings;
        this.database = Database.on(pool.dataSource(), settings.schema(), lease, pool.fallbackTimeout());
        this.watchdog = new SessionWatchdog(database, lease);
        this.transitions = new Transitions(database);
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
        return new Claims(database);
    }

    @Override
    public SweepStore sweeps() {
        return new Deadlines(database);
    }

    @Override
    public ScheduleStore schedules() {
        return new StoredSchedules(database);
    }

    @Override
    public NoticeStore notices() {
        return new Notices(database);
    }

    @Override
    public OutboxStore outbox() {
        return new Deliveries(database);
    }

    @Override
    public MailStore mail() {
        return new UnsentMail(database);
    }

    @Override
    public TrackingStore tracking() {
        return new Tracking(database);
    }

    @Override
    public TrackingStore tracking(Transaction transaction) {
        return new Tracking(database.within(transaction));
    }

    @Override
    public SubstituteStore substitutions() {
        return new Substitutions(database);
    }

    @Override
    public SubstituteStore substitutes(Transaction transaction) {
        return new Substitutions(database.within(transaction));
    }

    @Override
    public MessageStore messages() {
        return new TrackedMessages(database);
    }

    @Override
    public DefinitionStore definitions() {
        return new Shapes(database);
    }

    @Override
    public TokenStore tokens() {
        return new StoredTokens(database);
    }

    @Override
    public ErasureStore erasures(@Nullable Transaction joined) {
        return new Erasures(joined == null ? database : database.within(joined));
    }

    @Override
    public RetentionStore retention() {
        return new Purging(database);
    }

    @Override
    public VersionStore versions() {
        return new Versions(database);
    }

    @Override
    public UptimeStore uptime() {
        return new PgUptimeStore(database);
    }

    @Override
    public QueryStore queries() {
        return new Queries(database);
    }

    @Override
    public QueryStore queries(Transaction transaction) {
        return new Queries(database.within(transaction));
    }

    @Override
    public Optional<PeerChannel> peers() {
        return settings.notifies() && !pool.behindPooler()
                ? Optional.of(new Notifications(database, settings.schema()))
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
