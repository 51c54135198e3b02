package dev.fermata.testsupport;

import static org.awaitility.Awaitility.await;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * One test's schema on the {@link SharedServer}. A failed statement throws {@link IllegalStateException} with the
 * {@link SQLException} as its cause.
 */
public final class TestDatabase implements AutoCloseable {
    private final SharedServer server = SharedServer.get();
    private final String schema;
    private @Nullable MigratedSchema toRecycle;
    private Duration clockOffset = Duration.ZERO;

    TestDatabase(String schema, @Nullable MigratedSchema toRecycle) {
        this.schema = schema;
        this.toRecycle = toRecycle;
    }

    /** Picks the name of a schema that does not exist yet. Unless the test needs that, {@link #migrated} is faster. */
    public static TestDatabase create() {
        return new TestDatabase(newSchemaName(), null);
    }

    /** A schema as the migrations leave it. */
    public static TestDatabase migrated() {
        try {
            MigratedSchema migrated = MigratedSchema.take();
            return new TestDatabase(migrated.name(), migrated);
        } catch (SQLException e) {
            throw failure("prepare a migrated schema", e);
        }
    }

    static String newSchemaName() {
        return "test_" + UUID.randomUUID().toString().replace("-", "");
    }

    /** The server's URL, with credentials and without this schema on the search path. */
    public String jdbcUrl() {
        return server.jdbcUrl();
    }

    public String schema() {
        return schema;
    }

    /** Unpooled connections, without this schema on the search path. */
    public DataSource dataSource() {
        return server.newDataSource();
    }

    /** Opens a connection whose search path is this schema. The caller closes it. */
    public Connection connect() {
        PGSimpleDataSource dataSource = server.newDataSource();
        dataSource.setCurrentSchema(schema);
        try {
            return dataSource.getConnection();
        } catch (SQLException e) {
            throw failure("connect", e);
        }
    }

    public void execute(String sql, @Nullable Object... args) {
        run(sql, args, PreparedStatement::execute);
    }

    /** Returns the first column of every row. Any column can be read as a String, and a timestamptz as an Instant. */
    public <T> List<T> column(Class<T> type, String sql, @Nullable Object... args) {
        return run(sql, args, statement -> {
            List<T> values = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    values.add(type.cast(firstColumn(rows, type)));
                }
            }
            return values;
        });
    }

    /** Returns the one number that a query such as {@code select count(*) ...} yields. */
    public long count(String sql, @Nullable Object... args) {
        List<String> values = column(String.class, sql, args);
        if (values.size() != 1) {
            throw new IllegalArgumentException("Expected one row with a number but got " + values + " from: " + sql);
        }
        return Long.parseLong(values.get(0));
    }

    /** The time as the engine sees it. The schema must have been migrated. */
    public Instant now() {
        return column(Instant.class, "select " + schema + ".clock()").get(0);
    }

    /** Moves the engine's clock on, in addition to earlier moves. It keeps running. */
    public synchronized void advanceClock(Duration amount) {
        Duration offset = clockOffset.plus(amount);
        BigDecimal seconds = BigDecimal.valueOf(offset.getSeconds()).add(BigDecimal.valueOf(offset.getNano(), 9));
        execute("""
                create or replace function %s.clock() returns timestamptz language sql volatile
                as 'select clock_timestamp() + make_interval(secs => %s)'
                """.formatted(schema, seconds.toPlainString()));
        clockOffset = offset;
    }

    /** Waits until some other connection is waiting for a lock that {@code holder} has. */
    public void awaitBlockedBy(Connection holder) {
        int pid;
        try {
            pid = holder.unwrap(PGConnection.class).getBackendPID();
        } catch (SQLException e) {
            throw failure("find the holder's backend", e);
        }
        await("a connection blocked by backend " + pid)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(60))
                .dontCatchUncaughtExceptions()
                .until(() ->
                        count("select count(*) from pg_stat_activity where ? = any(pg_blocking_pids(pid))", pid) > 0);
    }

    /** Removes the schema. A transaction left open on it makes this fail rather than hang. */
    @Override
    public synchronized void close() {
        MigratedSchema migrated = toRecycle;
        toRecycle = null;
        try {
            if (migrated != null) {
                migrated.recycle();
            }
        } catch (SQLException e) {
            throw failure("reset the schema", e);
        }
        execute("set lock_timeout = '30s'; drop schema if exists " + schema + " cascade");
    }

    private <T> T run(String sql, @Nullable Object[] args, StatementCall<T> call) {
        try {
            return server.inSchema(schema, connection -> {
                try (PreparedStatement statement = connection.prepareStatement(sql)) {
                    bind(statement, args);
                    return call.on(statement);
                }
            });
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] args) throws SQLException {
        for (int i = 0; i < args.length; i++) {
            statement.setObject(i + 1, args[i] instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : args[i]);
        }
    }

    private static @Nullable Object firstColumn(ResultSet row, Class<?> type) throws SQLException {
        if (row.getObject(1) == null) {
            return null;
        }
        if (type == String.class) {
            return row.getString(1);
        }
        if (type == Instant.class) {
            return row.getObject(1, OffsetDateTime.class).toInstant();
        }
        return row.getObject(1, type);
    }

    private static IllegalStateException failure(String attempt, SQLException cause) {
        return new IllegalStateException(attempt + ": " + cause.getMessage(), cause);
    }

    private interface StatementCall<T> {
        T on(PreparedStatement statement) throws SQLException;
    }
}
