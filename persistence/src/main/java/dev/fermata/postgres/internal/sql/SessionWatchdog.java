package dev.fermata.postgres.internal.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Comparators;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.store.Transaction;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Begins transactions whose statements may take any time, as a step's may. Without a socket timeout, a server that has
 * gone silent looks like a slow statement. So this asks on another connection whether their sessions still exist, and
 * aborts the connections of those that do not.
 */
public final class SessionWatchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SessionWatchdog.class);
    private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(2);

    /** Short, because the connection that asks may have gone silent as well. */
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    /** The server's start tells its process ids from another server's. */
    private static final String SERVER = "extract(epoch from pg_postmaster_start_time())::text";

    private static final String BEGIN =
            "select " + SERVER + ", pg_backend_pid(), set_config('idle_in_transaction_session_timeout', ?, true)";
    private static final String SESSIONS = "select " + SERVER + ", pid from pg_stat_get_activity(null)";

    private record Session(String server, int pid) {
        static Session of(ResultSet row) throws SQLException {
            return new Session(row.getString(1), row.getInt(2));
        }
    }

    private record Watched(BorrowedConnection borrowed, Session session, long since) {}

    private final Database database;
    private final Duration interval;
    private final Set<Watched> open = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean started = new AtomicBoolean();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.named("session-watchdog"));

    public SessionWatchdog(Database database, Duration lease) {
        this.database = database;
        this.interval = Comparators.min(lease.dividedBy(4), LONGEST_INTERVAL);
    }

    public Transaction begin() {
        BorrowedConnection borrowed = database.borrow(false);
        try (PreparedStatement begin = borrowed.connection().prepareStatement(BEGIN)) {
            begin.setString(1, String.valueOf(database.idleLimitMillis()));
            ResultSet row = begin.executeQuery();
            row.next();
            Watched watched = new Watched(borrowed, Session.of(row), System.nanoTime());
            borrowed.setTimeout(Duration.ZERO);
            if (started.compareAndSet(false, true)) {
                var unused = timer.scheduleWithFixedDelay(
                        this::check, interval.toMillis(), interval.toMillis(), MILLISECONDS);
            }
            open.add(watched);
            borrowed.whenClosed(() -> open.remove(watched));
            return new OwnTransaction(borrowed);
        } catch (SQLException e) {
            borrowed.close();
            throw Errors.translate(e);
        } catch (RuntimeException e) {
            borrowed.close();
            throw e;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void check() {
        try {
            List<Watched> old = open.stream()
                    .filter(watched -> System.nanoTime() - watched.since > interval.toNanos())
                    .toList();
            Set<Session> alive = old.isEmpty() ? Set.of() : sessions();
            for (Watched watched : old) {
                if (!alive.contains(watched.session) && open.remove(watched)) {
                    LOG.warn("The database no longer has the session of a transactional step, which is aborted.");
                    watched.borrowed.discard();
                }
            }
        } catch (Throwable e) {
            // Anything that escaped would cancel all later checks. Other jobs report an outage.
            LOG.debug("The sessions of transactional steps could not be checked.", e);
        }
    }

    private Set<Session> sessions() throws SQLException {
        try (BorrowedConnection borrowed = database.borrow()) {
            borrowed.setTimeout(PROBE_TIMEOUT);
            Set<Session> sessions = new HashSet<>();
            try (Statement statement = borrowed.connection().createStatement();
                    ResultSet rows = statement.executeQuery(SESSIONS)) {
                while (rows.next()) {
                    sessions.add(Session.of(rows));
                }
            }
            return sessions;
        }
    }
}
