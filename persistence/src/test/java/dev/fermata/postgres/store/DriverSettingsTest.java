package dev.fermata.postgres.store;

import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.StorageFactory;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.store.TransitionStore.LockMode;
import dev.fermata.internal.store.TransitionStore.Locked;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.Workflow;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An application's own pool may come with any of the driver's settings. */
class DriverSettingsTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @Test
    void aFetchSizeLetsNothingBeReadBeforeItsLockIsTaken() throws Exception {
        Fermata fermata = instances.start();
        UUID first = fermata.approvals()
                .request(request(TIMEOUT))
                .value()
                .suspension()
                .id();
        UUID second = fermata.approvals()
                .request(request(TIMEOUT))
                .value()
                .suspension()
                .id();

        try (Storage storage = ((StorageFactory) with("defaultRowFetchSize=1")).open(AWAIT_TIMEOUT);
                Transaction transaction = storage.begin();
                Connection rival = instances.database.connect();
                Statement statement = rival.createStatement()) {
            rival.setAutoCommit(false);
            statement.execute("select from execution where suspension_id = '" + second + "' for update");
            statement.execute("update suspension set title = 'changed' where id = '" + second + "'");
            CompletableFuture<Locked> locking = instances.inBackground(
                    () -> storage.transitions().lock(transaction, Set.of(), Set.of(first, second), LockMode.WAIT));
            instances.database.awaitBlockedBy(rival);
            rival.commit();

            Locked locked = locking.join();
            assertThat(locked.snapshots()
                            .get(locked.owners().get(second))
                            .suspensions()
                            .get(second)
                            .title())
                    .isEqualTo("changed");
        }
    }

    @Test
    void aFetchSizeMakesNoCommitLookFailed() {
        instances.store().migrate();
        Fermata fermata =
                instances.start(instances.builder(with("defaultRowFetchSize=1")).subscribe("all", event -> {}));
        UUID id = fermata.approvals().request(request(TIMEOUT)).value().id();

        assertThat(fermata.executions().cancel(id).isApplied()).isTrue();
    }

    @Test
    void workWhoseCommitOutlastsTheSocketTimeoutIsHandedBackUnused() throws Exception {
        List<Integer> attempts = new CopyOnWriteArrayList<>();
        Workflow<Note> once = Workflow.define(
                "once",
                1,
                Note.class,
                flow -> flow.step("only", (note, step) -> {
                            attempts.add(step.attempt());
                            return note;
                        })
                        .end("done"));
        instances.store().migrate();
        instances.database.execute("""
                create function held() returns trigger language plpgsql as $$ begin
                    perform set_config('lock_timeout', '0', true), pg_advisory_xact_lock(hashtext(tg_table_schema));
                    return new;
                end $$;
                create trigger held before insert on history for each row execute function held();
                create table hand_back ();
                create function noted() returns trigger language plpgsql as $$ begin
                    if current_query() like 'update%' then
                        execute format('insert into %I.hand_back default values', tg_table_schema);
                    end if;
                    return null;
                end $$;
                create trigger noted after update of token on work execute function noted()""");
        Fermata fermata = instances.start(instances
                .builder(with("socketTimeout=2").withoutMigration())
                .register(once)
                .lease(Duration.ofHours(1)));

        try (Connection holder = instances.database.connect();
                Statement statement = holder.createStatement()) {
            statement.execute("select pg_advisory_lock(hashtext(current_schema))");
            assertThatThrownBy(() -> fermata.start(once, Note.EMPTY)).isInstanceOf(UnavailableException.class);
            eventually(() -> assertThat(instances.database.count("select count(*) from hand_back"))
                    .isPositive());
        }

        eventually(() -> assertThat(attempts).containsExactly(1));
    }

    @Test
    void aNegativePrepareThresholdIsRefused() {
        assertThatThrownBy(() -> instances.start(instances.builder(with("prepareThreshold=-1"))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("prepareThreshold");
    }

    private PostgresStore with(String setting) {
        String url = instances.database.jdbcUrl();
        return instances.store(url + (url.contains("?") ? "&" : "?") + setting);
    }
}
