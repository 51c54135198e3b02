package dev.fermata.postgres.instance;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.Health;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.SweepSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.ds.PGSimpleDataSource;

class HealthTest {
    @RegisterExtension
    final Instances instances = new Instances();

    @Test
    void anInstanceIsNotReadyWhileItsConnectionsLeadToAReadOnlyDatabase() {
        PGSimpleDataSource driver = (PGSimpleDataSource) instances.database.dataSource();
        HikariDataSource pool = instances.closeLater(new HikariDataSource());
        pool.setDataSource(driver);
        Fermata fermata =
                instances.start(instances.builder(PostgresStore.on(pool).withSchema(instances.database.schema())));
        assertThat(fermata.health().problems()).isEmpty();

        driver.setOptions("-c default_transaction_read_only=on");
        eventually(() -> {
            // Each time, since a connection that was being opened escapes it.
            pool.getHikariPoolMXBean().softEvictConnections();
            assertThat(fermata.health().problems().get("database")).contains("read-only");
        });

        driver.setOptions(null);
        eventually(() -> assertThat(fermata.health().problems()).isEmpty());
    }

    @Test
    void aFailingSweepIsNamedUntilItWorksAgain() {
        Fermata fermata = instances.start(instances.builder().sweep(SweepSettings.every(Duration.ofMillis(100))));

        instances.database.execute("alter table suspension rename to mislaid");
        eventually(() -> assertThat(fermata.health().problems()).containsOnlyKeys("sweep"));

        instances.database.execute("alter table mislaid rename to suspension");
        eventually(() -> assertThat(fermata.health().problems()).isEmpty());
    }

    @Test
    void aDatabaseThatHangsIsReportedAndTiesUpOneConnection() throws SQLException {
        Fermata fermata = instances.start();
        Connection holder = instances.transaction();
        try (Statement lock = holder.createStatement()) {
            lock.execute("lock table schedule");
        }

        CompletableFuture<Health> other = instances.inBackground(fermata::health);
        assertThat(fermata.health().problems().get("database")).contains("has not answered");
        assertThat(other.join().isReady()).isFalse();
        assertThat(instances.database.count(
                        "select count(*) from pg_locks where relation = 'schedule'::regclass and not granted"))
                .isOne();

        holder.rollback();
        eventually(() -> assertThat(fermata.health().problems()).isEmpty());
    }
}
