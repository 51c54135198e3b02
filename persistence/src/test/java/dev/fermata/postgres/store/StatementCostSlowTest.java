package dev.fermata.postgres.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.postgres.store.StatementCosts.Cost;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the buffers that each statement reads at a usual size and at ten times that. It does not depend on speed.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StatementCostSlowTest {
    private static final int USUAL_COPIES = 100;
    private static final int USUAL_JOB = 20;

    /** Deeper indexes, and batches that happen to be fuller, add about this much to a call. */
    private static final int NOISE = 60;

    /** These have a row for each version, subscription, engine or mail server, and do not grow with the work. */
    private static final String FIXED_TABLES =
            "'workflow_version', 'version_holder', 'subscription', 'uptime', 'mail_server', 'fermata_migration'";

    /**
     * Parts of the statements that may grow. The workload also leaves out what is known to read a whole table: the
     * lists of executions, suspensions and messages with other filters than its own, and the search of an inbox.
     */
    private static final List<String> EXEMPT = List.of(
            // The console's count of failing events, which stops at 1,000.
            "as held group by name",
            // Health's look for blocked schedules, which reads every schedule.
            "with recursive above (id)");

    private static StatementCosts database;
    private static List<String> tables;

    @BeforeAll
    static void fillToTheUsualSize(@TempDir Path directory) throws SQLException {
        database = new StatementCosts(directory.resolve("postgres"));
        new CostWorkload(database).everything();
        tables = database.column("select tablename from pg_tables where schemaname = 'fermata' and tablename not in ("
                + FIXED_TABLES + ")");
        database.execute("create schema original");
        tables.forEach(table -> database.execute("create table original.%1$s as table %1$s".formatted(table)));
        copy(1, USUAL_COPIES);
    }

    @AfterAll
    static void stopServer() throws SQLException {
        database.close();
    }

    /** Last, because it leaves the tables large. */
    @Test
    @Order(Integer.MAX_VALUE)
    void noStatementReadsMoreBecauseTheTablesAreLarger() {
        Map<String, Cost> usual = measureEverything();
        copy(USUAL_COPIES + 1, 10 * USUAL_COPIES);
        Map<String, Cost> large = measureEverything();

        BiPredicate<Cost, Cost> grew = (before, after) -> after.perCall() > 3 * before.perCall() + NOISE;
        assertThat(offenders(usual, large, grew)).isEmpty();
        assertThat(tables)
                .as("tables that the workload does not use")
                .filteredOn(table -> large.keySet().stream().noneMatch(sql -> sql.contains('"' + table + '"')))
                .isEmpty();

        database.execute("drop index tracked_message_by_execution");
        assertThat(offenders(usual, measureEverything(), grew))
                .as("the check itself, without the index that erasure needs")
                .anyMatch(offender -> offender.contains("to_erase"));
    }

    @Test
    void aJobOfTenTimesTheSizeReadsAboutTenTimesAsMuch() {
        Map<String, Cost> usual = database.measure(() -> new CostWorkload(database).jobs(USUAL_JOB));
        Map<String, Cost> large = database.measure(() -> new CostWorkload(database).jobs(10 * USUAL_JOB));

        assertThat(large.keySet()).anyMatch(sql -> sql.contains("\"child_approver\""));
        assertThat(offenders(
                        usual,
                        large,
                        (before, after) -> after.buffers() > 30 * before.buffers() && after.perCall() > NOISE))
                .isEmpty();
    }

    private Map<String, Cost> measureEverything() {
        return database.measure(() -> {
            CostWorkload workload = new CostWorkload(database);
            workload.everything();
            workload.purge();
        });
    }

    private static List<String> offenders(
            Map<String, Cost> usual, Map<String, Cost> large, BiPredicate<Cost, Cost> grew) {
        return large.keySet().stream()
                .filter(sql -> usual.containsKey(sql) && grew.test(usual.get(sql), large.get(sql)))
                .filter(sql -> EXEMPT.stream().noneMatch(sql::contains))
                .map(sql -> "%nFrom %s to %s: %s".formatted(usual.get(sql), large.get(sql), sql))
                .toList();
    }

    /** Adds copies of the original rows under other ids and keys. They lie a year ahead, so that none falls due. */
    private static void copy(int first, int last) {
        for (String table : tables) {
            List<String> values = database.column("""
                    select case
                        when data_type = 'uuid'
                            then format('(left(%%1$I::text, 14) || right(md5(%%1$I::text || copy), 20))::uuid', column_name)
                        when data_type like 'timestamp%%' then format('%%I + interval ''1 year''', column_name)
                        when column_name in ('erased_key', 'digest', 'body') and data_type = 'bytea'
                            then format('%%I || int4send(copy)', column_name)
                        when column_name in ('key', 'message_id', 'message_group', 'digest', 'absent', 'substitute')
                            or (table_name, column_name) = ('schedule', 'name') then format('%%I || copy', column_name)
                        else quote_ident(column_name) end
                    from information_schema.columns where table_schema = 'fermata' and table_name = '%s'
                    order by ordinal_position""".formatted(table));
            database.execute(
                    "insert into %1$s overriding system value select %2$s from original.%1$s, generate_series(%3$d, %4$d) as copy"
                            .formatted(table, String.join(", ", values), first, last));
        }
        database.execute("vacuum analyze");
    }
}
