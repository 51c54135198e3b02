package dev.fermata.checks.dumps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.google.common.collect.Sets;
import dev.fermata.Tenant;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Voting;
import dev.fermata.testsupport.Releases;
import dev.fermata.testsupport.Repository;
import dev.fermata.testsupport.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReleasedDumpsTest {
    private static final PageRequest ALL = PageRequest.first(200);

    /** The fields of the JSON that today's code stores. */
    private static Set<String> todaysFields = Set.of();

    private static List<String> emptyTables = List.of();

    @AutoClose
    final TestDatabase database = TestDatabase.create();

    @BeforeAll
    static void makeTodaysDump() throws Exception {
        try (TestDatabase today = TestDatabase.create()) {
            Dump.make().load(today);
            todaysFields = Tables.jsonFields(today);
            emptyTables = emptyTablesOf(today);
        }
    }

    static List<Path> dumps() {
        return Repository.files(Dump.FOLDER, ".sql");
    }

    @Test
    void everyReleaseHasADump() {
        assertThat(dumps())
                .containsAll(Releases.versions().stream()
                        .map(version -> Dump.FOLDER.resolve(version + ".sql"))
                        .toList());
    }

    @Test
    void theNextDumpWillHaveRowsInEveryTable() {
        assertThat(emptyTables).as("the tables that need a case").isEmpty();
    }

    /** Stored JSON is read leniently, so a field that was renamed in Java would be lost without an error. */
    @ParameterizedTest
    @MethodSource("dumps")
    void itHasRowsInEveryTableAndNoFieldOfItsJsonHasBeenRenamed(Path file) throws SQLException {
        new Dump(Repository.read(file)).load(database);

        assertThat(emptyTablesOf(database)).isEmpty();
        assertThat(Tables.jsonFields(database)).anyMatch(field -> field.startsWith("suspension.policy/"));
        assertThat(Sets.difference(Tables.jsonFields(database), todaysFields))
                .as("what %s has and today's code does not write", file.getFileName())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void allThatItHoldsCanBeReadAndIsCarriedToItsEnd(Path file) throws Exception {
        Dump dump = new Dump(Repository.read(file));
        List<DumpCase> cases = dump.cases();
        dump.load(database);
        DumpInstance.store(database).migrate();
        Dump.setClock(database, dump.takenAt().plus(ofMinutes(10)));

        try (DumpInstance instance = DumpInstance.toOpen(database, cases, dump.notes())) {
            for (DumpCase dumpCase : cases) {
                dumpCase.resume(instance);
            }
            Stream.of(ofHours(2), ofDays(2).plusHours(4), ofDays(30), ofDays(30))
                    .forEach(instance::pass);
            assertAll(cases.stream().map(dumpCase -> () -> dumpCase.verify(instance)));
            for (String tenant : database.column(String.class, "select distinct tenant from execution")) {
                assertAllHasEndedAndReadsWhole(instance.fermata.tenant(tenant));
            }
        }
    }

    private void assertAllHasEndedAndReadsWhole(Tenant tenant) throws IOException {
        List<Execution> executions =
                tenant.executions().list(ExecutionQuery.all(), ALL).items();
        assertThat((long) executions.size())
                .isEqualTo(database.count("select count(*) from execution where tenant = ?", tenant.name()));
        for (Execution execution : executions) {
            assertThat(execution.endedAt()).as("the end of %s", execution).isPresent();
            List<Event> history = tenant.executions().history(execution.id());
            assertThat(history.get(0).type()).isEqualTo(Event.EXECUTION_STARTED);
            assertThat(history.get(history.size() - 1).seq()).isEqualTo(history.size());
            assertThat(history)
                    .extracting(Event::type)
                    .containsAnyOf(Event.EXECUTION_COMPLETED, Event.EXECUTION_FAILED, Event.EXECUTION_CANCELLED);

            ByteArrayOutputStream export = new ByteArrayOutputStream();
            tenant.evidence().exportExecution(execution.id(), export);
            assertThat(Json.parse(export.toString(UTF_8)).toString())
                    .contains(execution.id().toString());
        }
        List<Suspension> suspensions =
                tenant.suspensions().list(SuspensionQuery.all(), ALL).items();
        assertThat((long) suspensions.size())
                .isEqualTo(database.count("select count(*) from suspension where tenant = ?", tenant.name()));
        assertThat(suspensions).allSatisfy(suspension -> {
            assertThat(suspension.closedAt()).isPresent();
            assertThat(suspension.voting().map(Voting::rules).isPresent())
                    .isEqualTo(suspension.ask().isPresent());
        });
    }

    private static List<String> emptyTablesOf(TestDatabase database) {
        return Tables.names(database).stream()
                .filter(table -> database.count("select count(*) from " + table) == 0)
                .toList();
    }
}
