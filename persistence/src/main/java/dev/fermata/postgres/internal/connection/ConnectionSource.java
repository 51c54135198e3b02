package dev.fermata.postgres.internal.connection;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.postgres.internal.sql.BorrowedConnection;
import dev.fermata.postgres.internal.sql.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Where connections come from: a pool of Fermata's own, or the application's, which is never closed here. */
public record ConnectionSource(DataSource dataSource, Runnable closer, boolean behindPooler) implements AutoCloseable {
    private static final int OLDEST_POSTGRES = 15;

    /** Opens a pool when the engine starts. */
    @FunctionalInterface
    public interface Source {
        /** Only a pool of Fermata's own can be told whether it prepares statements on the server. */
        ConnectionSource open(int size, boolean prepares);
    }

    public static ConnectionSource borrowed(DataSource dataSource) {
        if (joinsSpringTransactions(dataSource)) {
            throw new InvalidInputException("The data source is a TransactionAwareDataSourceProxy, through which"
                    + " Fermata would commit its caller's transaction. Give PostgresStore.on the proxy's target, and"
                    + " share a transaction with joining(connection).");
        }
        return new ConnectionSource(dataSource, () -> {}, false);
    }

    public static Source at(String jdbcUrl, @Nullable String user, @Nullable String password) {
        JdbcUrl url = new JdbcUrl(jdbcUrl, user, password);
        return (size, prepares) -> {
            try {
                OwnPool pool = OwnPool.open(url, size, prepares);
                return new ConnectionSource(pool, pool::close, false);
            } catch (HikariPool.PoolInitializationException e) {
                throw unreachable(requireNonNullElse(e.getCause(), e));
            }
        };
    }

    /** For connections that have none. In a pool of Fermata's own, that is what the URL asked for. */
    public Duration fallbackTimeout() {
        return dataSource instanceof OwnPool ? Duration.ZERO : BorrowedConnection.DEFAULT_TIMEOUT;
    }

    /** How many connections there are to count on. A HikariCP pool that is smaller than was stated gives itself away. */
    public int capacity(int stated) {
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
    public static ConnectionSource open(Source source, int size, boolean detectsPooler) {
        ConnectionSource first = source.open(size, true);
        if (!first.inspect(connection -> check(connection) && detectsPooler)) {
            return first;
        }
        first.close();
        ConnectionSource connectionSource = source.open(size, false);
        connectionSource.inspect(connection -> {
            if (Pooler.preparesOnServer(connection)) {
                throw new InvalidInputException(
                        "The data source reaches PostgreSQL through a pooler, which may lose its"
                                + " prepared statements. Add prepareThreshold=0 to its JDBC URL. If the pooler keeps sessions"
                                + " or prepared statements, use withoutPoolerDetection() instead.");
            }
            Pooler.requireReadCommitted(connection);
            return true;
        });
        return new ConnectionSource(connectionSource.dataSource, connectionSource.closer, true);
    }

    /** Says whether the connection goes through a pooler. */
    private static boolean check(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (!product.equals("PostgreSQL") || version < OLDEST_POSTGRES) {
            throw new InvalidInputException(
                    "Fermata needs PostgreSQL " + OLDEST_POSTGRES + " or later, not " + product + " " + version + ".");
        }
        String encoding = Pooler.ask(connection, "show server_encoding");
        if (!encoding.equals("UTF8")) {
            throw new InvalidInputException("The database's encoding is " + encoding + ", but Fermata needs UTF8 to"
                    + " store any text. Use a database that was made with CREATE DATABASE ... TEMPLATE template0"
                    + " ENCODING 'UTF8'. pg_dump and pg_restore move an existing schema there.");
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

    /** At start-up the reader is an operator, who needs the driver's words. */
    private static UnavailableException unreachable(Throwable cause) {
        return new UnavailableException("The database cannot be reached. " + cause.getMessage(), cause);
    }
}
