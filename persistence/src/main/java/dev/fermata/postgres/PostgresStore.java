package dev.fermata.postgres;

import dev.fermata.Store;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.postgres.internal.StoreSettings;
import javax.sql.DataSource;

/**
 * Where in PostgreSQL (15 or later) an engine keeps its data. Immutable; nothing connects until the engine starts.
 *
 * <p>Everything lives in one schema with a migration history of its own, so it can share a database with your tables
 * and your Flyway.
 */
public interface PostgresStore extends Store {
    /**
     * On your own pool, which Fermata never closes. It needs at least four connections at READ COMMITTED, and keeps one
     * to hear from other nodes. Give the pool a socket timeout: the driver's default is to wait for ever.
     */
    static PostgresStore on(DataSource dataSource) {
        return StoreSettings.on(dataSource);
    }

    /**
     * On a pool of its own, which the engine closes with itself.
     *
     * @param jdbcUrl such as {@code jdbc:postgresql://db/app?user=app&password=secret}; its parameters win over
     *     Fermata's timeouts
     * @throws InvalidInputException if it is not a PostgreSQL JDBC URL
     */
    static PostgresStore at(String jdbcUrl) {
        return StoreSettings.at(jdbcUrl, null, null);
    }

    /** Like {@link #at(String)}, with the credentials apart from the URL. */
    static PostgresStore at(String jdbcUrl, String user, String password) {
        return StoreSettings.at(jdbcUrl, user, password);
    }

    /** The schema; {@code fermata} by default. Up to 63 ASCII letters, digits, underscores and hyphens. */
    PostgresStore withSchema(String schema);

    /**
     * The size of Fermata's own pool, from 4; 16 by default. For your own pool, how many of its connections Fermata may
     * count on; 10 by default. Transactional steps use all but four of them, and at least one.
     */
    PostgresStore withPoolSize(int connections);

    /** Leaves the schema as it is at start-up, and refuses to start if it is too old. See {@link #migrate}. */
    PostgresStore withoutMigration();

    /** Neither sends nor listens for notifications, so other nodes' work is found by polling. */
    PostgresStore withoutNotifications();

    /**
     * Treats the connections as direct ones. By default a node that finds a pooler such as PgBouncer takes it to be in
     * transaction mode, and uses neither notifications nor statements that are prepared on the server.
     */
    PostgresStore withoutPoolerDetection();

    /**
     * Creates the schema or brings it up to date now, without starting an engine. Safe to run from several processes.
     *
     * @throws UnavailableException if the database cannot be reached
     */
    void migrate();
}
