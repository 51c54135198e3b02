package dev.fermata.postgres.store;

import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.autoRejecting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Assignees;
import dev.fermata.migrations.internal.Migrator;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lets a database outlive the release that made it. */
class SchemaTest {
    /** A release adds its scripts. An entry never changes: mend a mistake with another script. */
    private static final Map<String, Integer> RELEASED = Map.of("V1__schema.sql", -143017146);

    /** As docs/architecture.md has it. */
    private static final String ADD_INDEX = """
            do $$ begin
                if exists (select from pg_index where indexrelid = to_regclass('history_by_time') and not indisvalid) then
                    drop index history_by_time;
                end if;
            end $$;
            create index if not exists history_by_time on history (at);""";

    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @TempDir
    Path scripts;

    @Test
    void releasedScriptsKeepTheirChecksums() {
        instances.store().migrate();

        RELEASED.forEach((script, checksum) -> assertThat(instances.database.column(
                        Integer.class, "select checksum from fermata_migration where script = ?", script))
                .as("the checksum of %s, which databases hold", script)
                .containsExactly(checksum));
    }

    @Test
    void windowsLineEndingsDoNotChangeAChecksum() throws IOException {
        for (String script : RELEASED.keySet()) {
            String text = Resources.toString(Resources.getResource("dev/fermata/migrations/sql/" + script), UTF_8);
            Files.writeString(scripts.resolve(script), text.replaceAll("\\R", "\r\n"));
        }
        migrate("filesystem:" + scripts);

        instances.store().migrate();

        assertThat(instances.database.column(Integer.class, "select checksum from fermata_migration"))
                .containsAll(RELEASED.values());
    }

    @Test
    void allIndexedTextIsComparedByteByByte() {
        instances.store().migrate();

        assertThat(instances.database.column(String.class, """
                        select distinct collname from pg_index
                        join pg_class on pg_class.oid = indrelid
                        join pg_collation on pg_collation.oid = any(indcollation)
                        where relnamespace = current_schema::regnamespace and relname <> 'fermata_migration'""")).containsExactly("C");
    }

    @Test
    void instancesWorkOnANewerSchemaWhetherTheyRanBeforeItOrStartAfterIt() throws IOException {
        Workflow<Note> review = autoRejecting();
        Fermata before = instances.start(review);
        // Often enough for the driver to have its statements prepared on the server.
        for (int i = 0; i < 8; i++) {
            approveOne(before, review);
        }
        List<String> tables = instances.database.column(
                String.class, "select tablename from pg_tables where schemaname = current_schema");
        StringBuilder newer = new StringBuilder("create table later (id int primary key);");
        tables.stream()
                .filter(table -> !table.equals(Migrator.HISTORY_TABLE))
                .forEach(table -> newer.append("alter table " + table + " add column later text;"));

        migrateTo(newer.toString());

        approveOne(before, review);
        before.close();
        approveOne(instances.start(review), review);
        approveOne(
                instances.start(
                        instances.builder(instances.store().withoutMigration()).register(review)),
                review);
    }

    @Test
    void instancesStopAndDoNotStartOnceALaterScriptRulesOutTheirRelease() throws IOException {
        Workflow<Note> review = autoRejecting();
        Fermata before = instances.start(review);
        for (int i = 0; i < 8; i++) {
            approveOne(before, review);
        }
        UUID open =
                Instances.suspensionOf(before, before.start(review, Note.EMPTY)).id();
        String check = instances
                .database
                .column(String.class, "select pg_get_functiondef('require_schema_version'::regproc)")
                .get(0);

        migrateTo(check.replaceFirst("known < \\d+", "known < 999"));

        long events = instances.database.count("select count(*) from history");
        assertThat(before.health().problems().get("database")).contains("Upgrade this instance");
        assertThatThrownBy(() -> before.suspensions().approve(open, MANAGER))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("Upgrade this instance");
        for (PostgresStore store : List.of(instances.store(), instances.store().withoutMigration())) {
            assertThatThrownBy(() -> instances.start(instances.builder(store).register(Invoices.PAYMENT)))
                    .hasMessageContaining("Upgrade this instance");
        }
        assertThat(instances.database.count("select count(*) from history")).isEqualTo(events);
        assertThat(instances.database.count("select count(*) from workflow_version where workflow = 'payment'"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy", "ballot", "ask"})
    void aRuleOfANewerReleaseIsNeverPassedOver(String column) {
        Fermata fermata = instances.start();
        ApprovalRequest request = Reviews.request(Duration.ofDays(1))
                .withRules(ApprovalRules.none().excluding(Assignees.user("eve")));
        UUID id = fermata.approvals().request(request).value().suspension().id();
        instances.database.execute(
                "update suspension set %1$s = '{\"later\":true,' || substr(%1$s, 2)".formatted(column));

        assertThatThrownBy(() -> fermata.suspensions().approve(id, Reviews.MANAGER))
                .hasMessageContainingAll("newer release", "later");
        assertThat(instances.database.count("select count(*) from decision")).isZero();
    }

    @Test
    void aLaterScriptKeepsAnIndexThatWasBuiltBeforehand() throws IOException {
        instances.store().migrate();
        instances.database.execute("create index concurrently history_by_time on history (at)");
        long built = validIndex();

        migrateTo(ADD_INDEX);

        assertThat(validIndex()).isEqualTo(built);
    }

    @Test
    void aLaterScriptReplacesAnIndexWhoseBuildingFailed() throws Exception {
        instances.store().migrate();
        try (Connection writer = instances.transaction()) {
            writer.createStatement().execute("delete from history");
            var building = instances.inBackground(() -> {
                instances.database.execute("create index concurrently history_by_time on history (at)");
                return true;
            });
            instances.database.awaitBlockedBy(writer);
            writer.createStatement()
                    .execute("select pg_cancel_backend(pid) from pg_stat_activity"
                            + " where pg_backend_pid() = any(pg_blocking_pids(pid))");
            assertThat(building).failsWithin(Instances.AWAIT_TIMEOUT);
        }
        long failed = instances.database.count("select 'history_by_time'::regclass::oid");

        migrateTo(ADD_INDEX);

        assertThat(validIndex()).isNotEqualTo(failed);
    }

    private long validIndex() {
        return instances.database.count(
                "select indexrelid from pg_index where indexrelid = 'history_by_time'::regclass and indisvalid");
    }

    private static void approveOne(Fermata fermata, Workflow<Note> review) {
        Execution execution = fermata.start(review, Note.EMPTY);
        UUID suspension = Instances.suspensionOf(fermata, execution).id();
        fermata.suspensions().approve(suspension, MANAGER);
        Instances.reach(fermata, execution, ExecutionStatus.COMPLETED);
    }

    private void migrateTo(String laterScript) throws IOException {
        Files.writeString(scripts.resolve("V999__later.sql"), laterScript);
        migrate("classpath:dev/fermata/migrations/sql", "filesystem:" + scripts);
    }

    private void migrate(String... locations) {
        Flyway.configure()
                .dataSource(instances.database.dataSource())
                .schemas(instances.database.schema())
                .table(Migrator.HISTORY_TABLE)
                .locations(locations)
                .load()
                .migrate();
    }
}
