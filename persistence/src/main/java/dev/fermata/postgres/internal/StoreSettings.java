package dev.fermata.postgres.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.migrations.internal.Migrator;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.internal.connection.ConnectionSource;
import dev.fermata.postgres.internal.connection.JooqBanner;
import dev.fermata.postgres.internal.sql.Database;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one implementation of {@link PostgresStore}. */
public record StoreSettings(
        ConnectionSource.Source source,
        String schema,
        int poolSize,
        boolean migrates,
        boolean notifies,
        boolean detectsPooler)
        implements PostgresStore, StorageFactory {
    private static final Logger LOG = LoggerFactory.getLogger(StoreSettings.class);
    private static final String DEFAULT_SCHEMA = "fermata";
    private static final Pattern SCHEMA_NAME = Pattern.compile("(?!pg_)[A-Za-z_][A-Za-z0-9_-]{0,62}");
    private static final String CANNOT_MIGRATE = " could not be migrated. It must be Fermata's alone, and the user must"
            + " own it or be allowed to create it. If another user migrates it, use withoutMigration(). ";
    private static final String CANNOT_READ = " could not be read. The user needs USAGE on it, and SELECT, INSERT,"
            + " UPDATE and DELETE on its tables. ";

    public static PostgresStore on(DataSource dataSource) {
        requireNonNull(dataSource, "dataSource");
        return new StoreSettings(
                (size, prepares) -> ConnectionSource.borrowed(dataSource), DEFAULT_SCHEMA, 10, true, true, true);
    }

    public static PostgresStore at(String jdbcUrl, @Nullable String user, @Nullable String password) {
        return new StoreSettings(ConnectionSource.at(jdbcUrl, user, password), DEFAULT_SCHEMA, 16, true, true, true);
    }

    @Override
    public PostgresStore withSchema(String name) {
        if (!SCHEMA_NAME.matcher(name).matches()) {
            throw new InvalidInputException("The schema's name " + Text.quote(name)
                    + " must have 1 to 63 ASCII letters, digits, underscores or hyphens, and start with neither a digit,"
                    + " a hyphen nor \"pg_\".");
        }
        return new StoreSettings(source, name, poolSize, migrates, notifies, detectsPooler);
    }

    @Override
    public PostgresStore withPoolSize(int connections) {
        return new StoreSettings(
                source,
                schema,
                Checks.range("The pool size", connections, 4, 1_000),
                migrates,
                notifies,
                detectsPooler);
    }

    @Override
    public PostgresStore withoutMigration() {
        return new StoreSettings(source, schema, poolSize, false, notifies, detectsPooler);
    }

    @Override
    public PostgresStore withoutListenNotify() {
        return new StoreSettings(source, schema, poolSize, migrates, false, detectsPooler);
    }

    @Override
    public PostgresStore withoutPoolerDetection() {
        return new StoreSettings(source, schema, poolSize, migrates, notifies, false);
    }

    @Override
    public void migrate() {
        try (ConnectionSource connectionSource = ConnectionSource.open(source, poolSize, detectsPooler)) {
            prepare(connectionSource, true);
        }
    }

    @Override
    public Storage open(Duration lease) {
        JooqBanner.skip();
        ConnectionSource connectionSource = ConnectionSource.open(source, poolSize, detectsPooler);
        try {
            prepare(connectionSource, migrates);
            if (connectionSource.behindPooler() && notifies) {
                LOG.warn("The database is behind a pooler, so this node cannot LISTEN, and finds other nodes' work by"
                        + " polling. To accept that, use withoutListenNotify(). If the pooler keeps sessions, use"
                        + " withoutPoolerDetection().");
            }
            Database database = Database.on(connectionSource.dataSource(), schema, lease);
            // Reading the clock fails if the schema is too new, and must come before anything is written.
            database.run(sql -> sql.select(database.clock()).fetch());
            return new PgStorage(connectionSource, this, lease);
        } catch (RuntimeException e) {
            connectionSource.close();
            throw e;
        }
    }

    private void prepare(ConnectionSource connectionSource, boolean migrate) {
        try {
            Migrator migrator = new Migrator(connectionSource.dataSource(), schema);
            if (migrate) {
                migrator.migrate();
                return;
            }
            List<String> pending = migrator.pending();
            if (!pending.isEmpty()) {
                throw new FermataException(
                        "The schema " + Text.quote(schema) + " is too old for this release: it lacks "
                                + "the migrations " + String.join(", ", pending)
                                + ". Run \"fermata migrate\" or PostgresStore.migrate() first, or let the node migrate"
                                + " by leaving out withoutMigration().");
            }
        } catch (FlywayException e) {
            throw new FermataException(
                    "The schema " + Text.quote(schema) + (migrate ? CANNOT_MIGRATE : CANNOT_READ) + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "PostgreSQL schema " + schema;
    }
}
