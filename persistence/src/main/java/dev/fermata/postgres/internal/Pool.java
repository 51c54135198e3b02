package dev.fermata.postgres.internal;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.background.Threads;
import dev.fermata.postgres.internal.sql.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** Where connections come from: a pool of Fermata's own, or the application's, which is never closed here. */
public record Pool(DataSource dataSource, Runnable closer, boolean behindPooler) implements AutoCloseable {
    private static final int OLDEST_POSTGRES = 15;

    /** The driver's own defaults wait for ever on a dead peer, and put row values into exceptions. */
    private static final Map<String, String> DRIVER_DEFAULTS = Map.of(
            "ApplicationName", "fermata",
            "connectTimeout", "5",
            "loginTimeout", "10",
            "socketTimeout", "30",
            "tcpKeepAlive", "true",
            "logServerErrorDetail", "false");

    /** Opens a pool when the engine starts. */
    @FunctionalInterface
    public interface Source {
        /** Only a pool of Fermata's own can be told whether it prepares statements on the server. */
        Pool open(int size, boolean prepares);
    }

    static Pool borrowed(DataSource dataSource) {
        if (joinsSpringTransactions(dataSource)) {
            throw new InvalidInputException("The data source is a TransactionAwareDataSourceProxy, through which"
                    + " Fermata would commit its caller's transaction. Give PostgresStore.on the proxy's target, and"
                    + " share a transaction with joining(connection).");
        }
        return new Pool(dataSource, () -> {}, false);
    }

    static Source at(String jdbcUrl, @Nullable String user, @Nullable String password) {
        Properties defaults = new Properties();
        defaults.putAll(DRIVER_DEFAULTS);
        // Checked first and never quoted: the driver logs a URL that it cannot read, and a URL may hold a password.
        boolean plausible = jdbcUrl.matches("jdbc:postgresql:(//[^/?@]*/)?[^/?@]*(\\?.*)?");
        Properties settings = plausible ? Driver.parseURL(jdbcUrl, defaults) : null;
        if (settings == null) {
            throw new InvalidInputException(
                    "The JDBC URL must look like jdbc:postgresql://host:5432/database?user=name&password=secret.");
        }
        return (size, prepares) -> {
            PGSimpleDataSource driver = new PGSimpleDataSource();
            driver.setUrl(jdbcUrl);
            try {
                for (String name : DRIVER_DEFAULTS.keySet()) {
                    driver.setProperty(name, settings.getProperty(name));
                }
            } catch (SQLException e) {
                throw new IllegalStateException("The driver does not know one of its own settings", e);
            }
            if (!prepares) {
                driver.setPrepareThreshold(0);
            }
            if (user != null) {
                driver.setUser(user);
                driver.setPassword(password);
            }
            return pooled(driver, size);
        };
    }

    /** How many connections there are to count on. A HikariCP pool that is smaller than was stated gives itself away. */
    int capacity(int stated) {
        try {
            return dataSource.isWrapperFor(HikariDataSource.class)
                    ? Math.min(stated, dataSource.unwrap(HikariDataSource.class).getMaximumPoolSize())
                    : stated;
        } catch (SQLException | RuntimeException cannotTell) {
            return stated;
        }
    }

    private static boolean joinsSpringTransactions(DataSource dataSource) {
        try {
            return dataSource.isWrapperFor(Class.forName(
                    "org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy",
                    false,
                    dataSource.getClass().getClassLoader()));
        } catch (ClassNotFoundException | SQLException | RuntimeException noSpringOrCannotTell) {
            return false;
        }
    }

    /** Opens a pool that suits what is at the other end, or refuses a database that the promises would not hold on. */
    static Pool open(Source source, int size, boolean detectsPooler) {
        Pool first = source.open(size, true);
        if (!first.inspect(connection -> check(connection) && detectsPooler)) {
            return first;
        }
        first.close();
        Pool pool = source.open(size, false);
        pool.inspect(connection -> {
            if (Pooler.preparesOnServer(connection)) {
                throw new InvalidInputException(
                        "The data source reaches PostgreSQL through a pooler, which may lose its"
                                + " prepared statements. Add prepareThreshold=0 to its JDBC URL. If the pooler keeps sessions"
                                + " or prepared statements, use withoutPoolerDetection() instead.");
            }
            Pooler.requireReadCommitted(connection);
            return true;
        });
        return new Pool(pool.dataSource, pool.closer, true);
    }

    /** Says whether the connection goes through a pooler. */
    private static boolean check(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (!product.equals("PostgreSQL") || version < OLDEST_POSTGRES) {
            throw new InvalidInputException(
                    "Fermata needs PostgreSQL " + OLDEST_POSTGRES + " or later, not " + product + " " + version + ".");
        }
        if (connection.isWrapperFor(PGConnection.class)
                && connection.unwrap(PGConnection.class).getPrepareThreshold() < 0) {
            throw new InvalidInputException("The driver's prepareThreshold must not be negative.");
        }
        if (connection.isReadOnly()) {
            throw new InvalidInputException("The data source's connections must not be read-only.");
        }
        Database.requireReadCommitted(connection, "The data source's connections");
        return Pooler.isBetween(connection);
    }

    /** Closes the pool if it is refused. */
    private boolean inspect(Database.Jdbc<Boolean> question) {
        try (Connection connection = dataSource.getConnection()) {
            return question.on(connection);
        } catch (SQLException e) {
            close();
            throw unreachable(e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        closer.run();
    }

    private static Pool pooled(DataSource driver, int size) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("fermata");
        config.setThreadFactory(Threads.forPool("connections"));
        config.setDataSource(driver);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(3);
        config.setConnectionTimeout(3_000);
        config.setValidationTimeout(2_000);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        try {
            HikariDataSource pool = new HikariDataSource(config);
            return new Pool(pool, pool::close, false);
        } catch (HikariPool.PoolInitializationException e) {
            throw unreachable(requireNonNullElse(e.getCause(), e));
        }
    }

    /** At start-up the reader is an operator, who needs the driver's words. */
    private static UnavailableException unreachable(Throwable cause) {
        return new UnavailableException("The database cannot be reached. " + cause.getMessage(), cause);
    }
}
