package dev.fermata.postgres;

import dev.fermata.Store;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.postgres.internal.StoreSettings;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * Where in PostgreSQL (15 or later, in a UTF8 database) an instance keeps its data. Everything lives in one schema with
 * a migration history of its own, so it can share a database with your tables and your Flyway.
 *
 * <p>Immutable and thread-safe: each {@code with} method returns a changed copy. Nothing connects until an instance
 * starts or you call {@link #migrate}, and one store can serve any number of instances. It is not for you to implement,
 * and may gain methods.
 */
public interface PostgresStore extends Store {
    /**
     * On your own pool, which Fermata never closes. It needs at least four connections, and an instance keeps one to
     * hear from other instances. Connections without a socket timeout get one of 30 seconds while Fermata uses them. If
     * the pool's URL lists several hosts, give it {@code targetServerType=primary}.
     *
     * <p>Auto-commit may be on or off. An instance refuses to start, with {@link InvalidInputException}, if the
     * connections are read-only or stricter than READ COMMITTED, or if the data source is Spring's
     * {@code TransactionAwareDataSourceProxy}.
     *
     * @param dataSource must never hand out the connection of the calling thread's transaction, since Fermata commits
     *     on what it gets. To share a transaction, use {@link dev.fermata.Tenant#joining}.
     */
    static PostgresStore on(DataSource dataSource) {
        return StoreSettings.on(dataSource);
    }

    /**
     * On a pool that each instance opens when it starts, and closes with itself.
     *
     * @param jdbcUrl such as {@code jdbc:postgresql://db/app?user=app&password=secret}; its parameters win over
     *     Fermata's timeouts, and all of them reach the driver. Of several hosts, only the primary is used.
     * @throws InvalidInputException if it is not a PostgreSQL JDBC URL
     */
    static PostgresStore at(String jdbcUrl) {
        return StoreSettings.at(jdbcUrl, null, null);
    }

    /**
     * Like {@link #at(String)}, with the credentials apart from the URL. They win over any in it.
     *
     * @throws InvalidInputException if the URL is not a PostgreSQL JDBC URL
     */
    static PostgresStore at(String jdbcUrl, String user, String password) {
        return StoreSettings.at(
                jdbcUrl, Objects.requireNonNull(user, "user"), Objects.requireNonNull(password, "password"));
    }

    /**
     * The schema, which must hold nothing but Fermata's tables; {@code fermata} by default. Case matters.
     *
     * @throws InvalidInputException unless it has 1 to 63 ASCII letters, digits, underscores and hyphens, and starts
     *     with neither a digit, a hyphen nor {@code pg_}
     */
    PostgresStore withSchema(String schema);

    /**
     * The size of an instance's own pool; 16 by default. For your pool, how many of its connections an instance may
     * count on; 10 by default, or the size of a HikariCP pool that is smaller. Transactional steps use all but four of
     * them, and at least one.
     *
     * @throws InvalidInputException unless it is from 4 to 1,000
     */
    PostgresStore withPoolSize(int connections);

    /**
     * Has an instance leave the schema as it is, and refuse to start if it is too old. By default an instance
     * {@linkplain #migrate migrates} when it starts. With this, its user needs only {@code USAGE} on the schema and
     * {@code SELECT}, {@code INSERT}, {@code UPDATE} and {@code DELETE} on the tables.
     */
    PostgresStore withoutMigration();

    /**
     * Has an instance use neither {@code LISTEN} nor {@code NOTIFY}, which by default it does. That frees a connection,
     * and work that another instance made ready waits for the next {@linkplain dev.fermata.FermataBuilder#pollInterval
     * poll}.
     */
    PostgresStore withoutListenNotify();

    /**
     * Treats the connections as direct ones. By default an instance that finds a pooler such as PgBouncer takes it to
     * be in transaction mode, and uses neither notifications nor statements that are prepared on the server. Use this
     * only if the pooler keeps sessions, or if it keeps prepared statements and you add {@link #withoutListenNotify}.
     */
    PostgresStore withoutPoolerDetection();

    /**
     * Creates the schema or brings it up to date now, without starting an instance, and even {@link #withoutMigration}.
     * It does all or nothing, and is safe to run from several processes. The user must own the schema, or be allowed to
     * create it.
     *
     * @throws UnavailableException if the database cannot be reached
     * @throws InvalidInputException if an instance would refuse the database or its connections
     * @throws FermataException if the user lacks a privilege, or the schema holds tables that are not Fermata's
     */
    void migrate();
}
