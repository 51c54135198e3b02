package dev.fermata.migrations.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;

/**
 * Migrates one schema. The scripts' location and the history table are Fermata's own, so they never clash with the
 * application's.
 */
public final class Migrator {
    public static final String HISTORY_TABLE = "fermata_migration";

    /** Flyway takes its own lock only once the schema exists. The timeout releases this one if the instance freezes. */
    private static final String LOCK = """
            select set_config('idle_in_transaction_session_timeout', '60s', true),
                pg_advisory_xact_lock(hashtextextended(?, 0))""";

    private final DataSource dataSource;
    private final String schema;

    public Migrator(DataSource dataSource, String schema) {
        this.dataSource = dataSource;
        this.schema = schema;
    }

    /** Applies all the missing scripts or none. */
    public void migrate() {
        inOneTransaction(shared -> {
            try {
                Connection connection = shared.getConnection();
                int timeout = connection.getNetworkTimeout();
                // An index on a large table takes long to build, here or on the instance that has the lock.
                connection.setNetworkTimeout(Runnable::run, 0);
                try (PreparedStatement lock = connection.prepareStatement(LOCK)) {
                    lock.setString(1, HISTORY_TABLE + " " + schema);
                    lock.execute();
                    createSchemaIfMissing(connection);
                    return flyway(shared).migrate();
                } finally {
                    if (!connection.isClosed()) {
                        connection.setNetworkTimeout(Runnable::run, timeout);
                    }
                }
            } catch (SQLException e) {
                throw new FlywayException(e.getMessage(), e);
            }
        });
    }

    /** The versions that this release has and the schema lacks. A newer schema lacks none. */
    public List<String> pending() {
        MigrationInfo[] pending =
                inOneTransaction(shared -> flyway(shared).info().pending());
        return Arrays.stream(pending)
                .map(MigrationInfo::getVersion)
                .map(Object::toString)
                .toList();
    }

    /** Flyway would do this too, but retries for nine seconds before it reports that the user may not. */
    private void createSchemaIfMissing(Connection connection) throws SQLException {
        // "If not exists" would need the privilege even for a schema that is there.
        try (PreparedStatement query = connection.prepareStatement("select from pg_namespace where nspname = ?");
                Statement create = connection.createStatement()) {
            query.setString(1, schema);
            if (!query.executeQuery().next()) {
                create.execute("create schema " + create.enquoteIdentifier(schema, true));
            }
        }
    }

    private <T> T inOneTransaction(Function<DataSource, T> work) {
        try {
            return OneTransaction.run(dataSource, work);
        } catch (SQLException e) {
            throw new FlywayException(e.getMessage(), e);
        }
    }

    private Flyway flyway(DataSource shared) {
        return Flyway.configure(new WithoutHostCallbacks())
                .dataSource(shared)
                .schemas(schema)
                .table(HISTORY_TABLE)
                // On the module path, a folder directly in dev/fermata is looked for in the engine's jar alone.
                .locations("classpath:dev/fermata/migrations/sql")
                .failOnMissingLocations(true)
                .placeholderReplacement(false)
                .load();
    }
}
