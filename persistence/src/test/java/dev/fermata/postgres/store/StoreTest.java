package dev.fermata.postgres.store;

import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.Workflow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StoreTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @Test
    void withoutMigrationASchemaThatIsTooOldIsRefusedAndLeftAlone() {
        PostgresStore store = instances.store().withoutMigration();

        assertThatThrownBy(() -> instances.start(instances.builder(store)))
                .hasMessageContainingAll("too old", "migrate()");
        assertThat(instances.database.count(
                        "select count(*) from pg_namespace where nspname = ?", instances.database.schema()))
                .isZero();

        store.migrate();
        assertThat(instances.start(instances.builder(store)).health().isReady()).isTrue();
    }

    @Test
    void anApplicationsOwnSmallPoolWithoutAutoCommitWorksAndStaysOpen() {
        HikariDataSource pool = instances.closeLater(new HikariDataSource());
        pool.setJdbcUrl(instances.database.jdbcUrl());
        pool.setMaximumPoolSize(4);
        pool.setAutoCommit(false);
        String schema = "Odd-" + instances.database.schema();
        instances.closeLater(() -> instances.database.execute("drop schema \"" + schema + "\" cascade"));
        Workflow<Note> review = autoRejecting();

        try (Fermata fermata = instances
                .builder(PostgresStore.on(pool).withSchema(schema).withPoolSize(4))
                .register(review)
                .start()) {
            Execution execution = fermata.start(review, Note.EMPTY);
            fermata.suspensions()
                    .approve(Instances.suspensionOf(fermata, execution).id(), MANAGER);
            Instances.reach(fermata, execution, ExecutionStatus.COMPLETED);
        }

        assertThat(pool.isClosed()).isFalse();
        assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    }

    @Test
    void aWrongUrlOrPasswordIsNamedWithoutTheSecret() {
        PostgresStore refused = PostgresStore.at(instances.database.jdbcUrl(), "nobody", "hunter2");

        assertThatThrownBy(() -> PostgresStore.at("postgres://me:hunter2@localhost/app"))
                .hasMessageContaining("jdbc:postgresql://")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(refused::migrate)
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("hunter2");
        assertThat(refused.toString()).doesNotContain("hunter2");
    }
}
