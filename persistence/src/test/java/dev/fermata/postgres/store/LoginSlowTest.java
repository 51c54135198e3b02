package dev.fermata.postgres.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.Transaction;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.testsupport.FaultProxy;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A database that takes longer over each login than a caller waits for a free connection. */
class LoginSlowTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(instances.database).delayingLogins(Duration.ofSeconds(4));

    private final String url = proxy.jdbcUrl();

    @Test
    void callsWaitForTheLogin() {
        try (Storage storage = ((StorageFactory) instances.store(url)).open(Instances.AWAIT_TIMEOUT);
                Transaction first = storage.begin();
                Transaction second = storage.begin();
                Transaction third = storage.begin()) {
            assertThat(third.connection()).isNotIn(first.connection(), second.connection());
        }
    }

    @Test
    void aShorterLoginTimeoutInTheUrlWins() {
        assertThatThrownBy(instances.store(url + "&loginTimeout=1")::migrate).isInstanceOf(UnavailableException.class);
    }
}
