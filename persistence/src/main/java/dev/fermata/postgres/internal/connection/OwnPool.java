package dev.fermata.postgres.internal.connection;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.internal.background.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** The pool that Fermata opens for a JDBC URL. */
final class OwnPool extends HikariDataSource {
    /**
     * Connects through the driver itself. The superclass would drop the properties that it does not know, and use the
     * login timeout that HikariCP derives from its wait for a free connection.
     */
    private static final class DriverDataSource extends PGSimpleDataSource {
        private static final long serialVersionUID = 1L;

        private final String address;
        private final Properties settings;

        /** The expected time of a login: the last one's, or half of the previous estimate if that is more. */
        private final AtomicLong expectedNanos = new AtomicLong();

        DriverDataSource(String address, Properties settings) {
            this.address = address;
            this.settings = settings;
        }

        @Override
        public Connection getConnection() throws SQLException {
            long began = System.nanoTime();
            Connection connection = requireNonNull(new Driver().connect(address, settings));
            expectedNanos.accumulateAndGet(System.nanoTime() - began, (before, took) -> Math.max(before / 2, took));
            return connection;
        }
    }

    private final DriverDataSource driver;

    private OwnPool(HikariConfig config, DriverDataSource driver) {
        super(config);
        this.driver = driver;
    }

    static OwnPool open(JdbcUrl url, int size, boolean prepares) {
        Properties settings = url.properties();
        if (!prepares) {
            settings.setProperty("prepareThreshold", "0");
        }
        DriverDataSource driver = new DriverDataSource(url.address(), settings);
        HikariConfig config = new HikariConfig();
        config.setPoolName("fermata");
        config.setThreadFactory(Threads.forPool("connections"));
        config.setDataSource(driver);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(3);
        config.setConnectionTimeout(3_000);
        config.setValidationTimeout(2_000);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        return new OwnPool(config, driver);
    }

    /** Where driver are slow, waits long enough for the one that is under way and the next. */
    @Override
    public Connection getConnection() throws SQLException {
        long began = System.nanoTime();
        while (true) {
            try {
                return super.getConnection();
            } catch (SQLTransientConnectionException noneFree) {
                if (System.nanoTime() - began > 2 * driver.expectedNanos.get()) {
                    throw noneFree;
                }
            }
        }
    }
}
