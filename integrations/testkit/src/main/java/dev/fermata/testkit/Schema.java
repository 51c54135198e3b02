package dev.fermata.testkit;

import dev.fermata.embedded.LocalPostgres;
import dev.fermata.error.FermataException;
import dev.fermata.postgres.PostgresStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** One test's schema, whose {@code clock()} stands still. */
final class Schema implements AutoCloseable {
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final String URL_VARIABLE = "FERMATA_TEST_JDBC_URL";

    /** A lock postpones a notice or message by milliseconds, which would never pass here. The triggers undo that. */
    private static final String FREEZE = """
            set search_path = %1$s;
            create table frozen_clock as select timestamptz '%2$s' as now;
            create or replace function clock() returns timestamptz language sql volatile
                as 'select now from %1$s.frozen_clock';
            create function keep_due() returns trigger language plpgsql
                as 'begin new.due_at = %1$s.clock(); return new; end';
            create trigger keep_due before update on notice
                for each row when (new.failures = old.failures) execute function keep_due();
            create trigger keep_due before update on tracked_message
                for each row when (new.attempts < old.attempts and new.due_at is not null) execute function keep_due()""";

    private static @Nullable LocalPostgres embedded;

    private final String name = "fermata_test_" + UUID.randomUUID().toString().replace("-", "");

    /** Separate from the engine's, so that the user's tables may have any name. */
    private final String usersSchema = name + "_app";

    private final PGSimpleDataSource dataSource = new PGSimpleDataSource();
    private final PostgresStore store;
    private final Connection connection;
    private volatile Instant now;

    private Schema(String serverUrl, Instant startTime) throws SQLException {
        String url = serverUrl + (serverUrl.contains("?") ? "&" : "?") + "currentSchema=" + usersSchema + ",public";
        store = PostgresStore.at(url).withSchema(name);
        store.migrate();
        dataSource.setUrl(url);
        connection = dataSource.getConnection();
        now = startTime;
        execute("create schema " + usersSchema);
        execute(FREEZE.formatted(name, now.truncatedTo(ChronoUnit.MICROS)));
    }

    /** Without a URL it is on the server that the environment names, or else on one that the whole JVM shares. */
    static Schema create(@Nullable String jdbcUrl, Instant startTime) {
        try {
            return new Schema(jdbcUrl == null ? defaultUrl() : jdbcUrl, startTime);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    static Instant instant(ResultSet row, int column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    PostgresStore store() {
        return store.withoutMigration();
    }

    DataSource dataSource() {
        return dataSource;
    }

    Instant now() {
        return now;
    }

    /** The test's time is kept to the nanosecond, and the database's to the last whole microsecond. */
    void setClock(Instant time) {
        // First, because a step may ask for it as soon as the database has the new time.
        now = time;
        execute("update frozen_clock set now = '" + time.truncatedTo(ChronoUnit.MICROS) + "'");
    }

    <T> List<T> query(String sql, RowReader<T> reader, Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.executeQuery()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The timeout turns a transaction that the test left open into a failure instead of a hang. */
    @Override
    public void close() {
        try (connection) {
            execute("set lock_timeout = '10s'; drop schema " + name + ", " + usersSchema + " cascade");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static synchronized String defaultUrl() {
        String given = System.getenv(URL_VARIABLE);
        if (given != null && !given.isBlank()) {
            return given;
        }
        if (embedded == null) {
            embedded = LocalPostgres.startTemporary();
        }
        return embedded.jdbcUrl();
    }

    private static FermataException failure(SQLException cause) {
        return new FermataException("The test kit could not use its schema. " + cause.getMessage(), cause);
    }
}
