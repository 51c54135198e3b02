package dev.fermata.postgres.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.Transaction;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the driver is told when Fermata opens a pool of its own. */
public class JdbcUrlTest {
    /** By the URL's parameter {@code instance}. */
    private static final Map<String, Properties> SEEN = new ConcurrentHashMap<>();

    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    private final String url = instances.database.jdbcUrl();
    private final String host = URI.create(url.substring("jdbc:".length())).getAuthority();
    private final String twoHosts = url.replace(host, host + "," + host);

    /** A plug-in of the driver's that has parameters of its own, as Google's Cloud SQL connector does. */
    public static final class Connector extends SocketFactory {
        public Connector(Properties properties) {
            SEEN.put(properties.getProperty("instance"), properties);
        }

        @Override
        public Socket createSocket() {
            return new Socket();
        }

        @Override
        public Socket createSocket(String host, int port) throws IOException {
            throw new IOException("The driver connects by itself");
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket(host, port);
        }

        @Override
        public Socket createSocket(InetAddress host, int port) throws IOException {
            return createSocket(host.getHostAddress(), port);
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket(host, port);
        }
    }

    @Test
    void parametersThatTheDriverDoesNotKnowReachItsPlugIns() throws SQLException {
        assertThat(settingsFor(url + "&cloudSqlInstance=project%3Aregion%3Adb"))
                .containsEntry("cloudSqlInstance", "project:region:db");
    }

    @Test
    void theOnlyHostGetsTheWholeLoginTimeoutToWakeUp() throws SQLException {
        assertThat(settingsFor(url))
                .containsEntry("loginTimeout", "30")
                .containsEntry("connectTimeout", "30")
                .containsEntry("sslResponseTimeout", "30000");
        assertThat(settingsFor(url + "&loginTimeout=45&connectTimeout=2"))
                .containsEntry("loginTimeout", "45")
                .containsEntry("connectTimeout", "2")
                .containsEntry("sslResponseTimeout", "45000");
    }

    @Test
    void oneOfSeveralHostsIsSoonGivenUpForTheNext() throws SQLException {
        assertThat(settingsFor(twoHosts)).containsEntry("loginTimeout", "30").containsEntry("connectTimeout", "5");
    }

    @Test
    void amongSeveralHostsOnlyThePrimaryIsUsedUnlessTheUrlSaysOtherwise() throws SQLException {
        PostgresStore standbys = instances.store(twoHosts + "&options=-c%20default_transaction_read_only=on");

        assertThatThrownBy(standbys::migrate)
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("primary");
        assertThat(settingsFor(twoHosts + "&targetServerType=preferPrimary"))
                .containsEntry("targetServerType", "preferPrimary");
    }

    private Properties settingsFor(String jdbcUrl) throws SQLException {
        String instance = instances.database.schema();
        PostgresStore store =
                instances.store(jdbcUrl + "&socketFactory=" + Connector.class.getName() + "&instance=" + instance);
        try (Storage storage = ((StorageFactory) store).open(Instances.AWAIT_TIMEOUT);
                Transaction transaction = storage.begin()) {
            assertThat(transaction.connection().getMetaData().getURL()).doesNotContain("password");
        }
        return SEEN.remove(instance);
    }
}
