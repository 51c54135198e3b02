package dev.fermata.postgres.internal;

import static dev.fermata.error.Localizable.text;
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
            throw new InvalidInputException(text("store.schemaName", Text.quote(name)));
        }
        return new StoreSettings(source, name, poolSize, migrates, notifies, detectsPooler);
    }

    @Override
    public PostgresStore withPoolSize(int connections) {
        return new StoreSettings(
                source,
                schema,
                Checks.range(text("store.subject.poolSize"), connections, 4, 1_000),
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
        try (ConnectionSource pool = ConnectionSource.open(source, poolSize, detectsPooler)) {
            prepare(pool, true);
        }
    }

    @Override
    public Storage open(Duration lease) {
        JooqBanner.skip();
        ConnectionSource pool = ConnectionSource.open(source, poolSize, detectsPooler);
        try {
            prepare(pool, migrates);
            if (pool.behindPooler() && notifies) {
                LOG.warn(
                        "The database is behind a pooler, so this instance cannot LISTEN, and finds other instances' work by"
                                + " polling. To accept that, use withoutListenNotify(). If the pooler keeps sessions, use"
                                + " withoutPoolerDetection().");
            }
            Database database = Database.on(pool.dataSource(), schema, lease);
            // Reading the clock fails if the schema is too new, and must come before anything is written.
            database.run(sql -> sql.select(database.clock()).fetch());
            return new PgStorage(pool, this, lease);
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
    }

    private void prepare(ConnectionSource pool, boolean migrate) {
        try {
            Migrator migrator = new Migrator(pool.dataSource(), schema);
            if (migrate) {
                migrator.migrate();
                return;
            }
            List<String> pending = migrator.pending();
            if (!pending.isEmpty()) {
                throw new FermataException(text("store.schemaTooOld", Text.quote(schema), String.join(", ", pending)));
            }
        } catch (FlywayException e) {
            throw new FermataException(
                    migrate
                            ? text("store.schemaUnmigratable", Text.quote(schema), e.getMessage())
                            : text("store.schemaUnreadable", Text.quote(schema), e.getMessage()),
                    e);
        }
    }

    @Override
    public String toString() {
        return "PostgreSQL schema " + schema;
    }
}
