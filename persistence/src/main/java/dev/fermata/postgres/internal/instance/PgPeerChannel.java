package dev.fermata.postgres.internal.instance;

import dev.fermata.internal.store.PeerChannel;
import dev.fermata.postgres.internal.sql.BorrowedConnection;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Errors;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Wake-up messages between instances, by LISTEN and NOTIFY. Schemas share one channel, since its name has no room for
 * theirs.
 */
public record PgPeerChannel(Database database, String schema) implements PeerChannel {
    private static final String CHANNEL = "fermata";

    /** A half-open socket looks like silence, so a silent connection is tested this often. */
    private static final Duration BETWEEN_PROBES = Duration.ofSeconds(10);

    @Override
    public void send(String message) {
        // A wake-up need not survive a crash, so its commit does not wait for the disk.
        database.jdbc(connection -> {
            try (PreparedStatement notify = connection.prepareStatement(
                    "select set_config('synchronous_commit', 'off', true), pg_notify(?, ?)")) {
                notify.setString(1, CHANNEL);
                notify.setString(2, schema + " " + message);
                return notify.execute();
            }
        });
    }

    @Override
    public Receiver listen() {
        Listener listener = new Listener(database.borrow(), schema + " ");
        try {
            listener.execute("listen " + CHANNEL);
            return listener;
        } catch (SQLException e) {
            listener.close();
            throw Errors.translate(e);
        }
    }

    private static final class Listener implements Receiver {
        private final BorrowedConnection borrowed;
        private final String prefix;
        private long probedAt = System.nanoTime();

        Listener(BorrowedConnection borrowed, String prefix) {
            this.borrowed = borrowed;
            this.prefix = prefix;
        }

        @Override
        public List<String> receive(Duration timeout) {
            try {
                if (System.nanoTime() - probedAt > BETWEEN_PROBES.toNanos()) {
                    execute("select 1");
                    probedAt = System.nanoTime();
                }
                PGNotification[] notifications =
                        borrowed.connection().unwrap(PGConnection.class).getNotifications((int) timeout.toMillis());
                return Stream.ofNullable(notifications)
                        .flatMap(Arrays::stream)
                        .map(PGNotification::getParameter)
                        .filter(message -> message.startsWith(prefix))
                        .map(message -> message.substring(prefix.length()))
                        .toList();
            } catch (SQLException e) {
                throw Errors.translate(e);
            }
        }

        @Override
        public void close() {
            try (borrowed) {
                execute("unlisten " + CHANNEL);
            } catch (SQLException ignored) {
                // A broken connection listens to nothing.
            }
        }

        private void execute(String sql) throws SQLException {
            try (Statement statement = borrowed.connection().createStatement()) {
                statement.execute(sql);
            }
        }
    }
}
