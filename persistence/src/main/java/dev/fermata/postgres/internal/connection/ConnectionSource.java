package dev.fermata.postgres.internal.connection;

import static dev.fermata.error.Localizable.text;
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
            throw new InvalidInputException(text("store.springProxy"));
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

    /** The socket timeout for connections that have none. Fermata's own pool needs none, since its URL sets one. */
    public Duration fallbackTimeout() {
        return dataSource instanceof OwnPool ? Duration.ZERO : BorrowedConnection.DEFAULT_TIMEOUT;
    }

    /** How many connections can be used: the stated number, or the size of a HikariCP pool that is smaller. */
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

    /** Opens the pool, without server-side prepared statements behind a pooler. Refuses an unsuitable database. */
    public static ConnectionSource open(Source source, int size, boolean detectsPooler) {
        ConnectionSource first = source.open(size, true);
        if (!first.inspect(connection -> check(connection) && detectsPooler)) {
            return first;
        }
        first.close();
        ConnectionSource pool = source.open(size, false);
        pool.inspect(connection -> {
            if (Pooler.preparesOnServer(connection)) {
                throw new InvalidInputException(text("store.poolerPrepares"));
            }
            Pooler.requireReadCommitted(connection);
            return true;
        });
        return new ConnectionSource(pool.dataSource, pool.closer, true);
    }

    /** Refuses an unsuitable database or connection, and returns whether it goes through a pooler. */
    private static boolean check(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (!product.equals("PostgreSQL") || version < OLDEST_POSTGRES) {
            throw new InvalidInputException(text("store.version", OLDEST_POSTGRES, product, version));
        }
        String encoding = Pooler.queryValue(connection, "show server_encoding");
        if (!encoding.equals("UTF8")) {
            throw new InvalidInputException(text("store.encoding", encoding));
        }
        if (connection.isWrapperFor(PGConnection.class)
                && connection.unwrap(PGConnection.class).getPrepareThreshold() < 0) {
            throw new InvalidInputException(text("store.prepareThreshold"));
        }
        if (connection.isReadOnly()) {
            throw new InvalidInputException(text("store.dataSourceReadOnly"));
        }
        Database.requireReadCommitted(connection, text("store.dataSourceIsolation"));
        return Pooler.isPresent(connection);
    }

    /** Closes the pool if the check throws. */
    private boolean inspect(Database.Jdbc<Boolean> test) {
        try (Connection connection = dataSource.getConnection()) {
            return test.on(connection);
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

    /** At start-up the reader is an operator, who needs the driver's message. */
    private static UnavailableException unreachable(Throwable cause) {
        return new UnavailableException(text("store.unreachable", cause.getMessage()), cause);
    }
}
