package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.eventually;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.testsupport.Repository;
import dev.fermata.testsupport.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A whole schema as plain SQL, in which no name is qualified. Comments at its top hold what is not in any row. */
record Dump(String sql) {
    static final Path FOLDER = Repository.ROOT.resolve("dev/checks/src/test/resources/dumps");

    /**
     * The database's time when a dump is begun: a Monday, at ten in Berlin. It lies far ahead, because a mailed link
     * expires by the real clock. All else follows the database's, which is set back to the dump's when that is opened.
     */
    static final Instant BEGINNING = Instant.parse("2090-01-02T09:00:00Z");

    private static final Pattern NOTE = Pattern.compile("^-- ([a-z-]+): (.*)$", Pattern.MULTILINE);
    private static final String CASES = "exhibits";
    private static final String TAKEN_AT = "taken-at";

    /** Drives today's code until it has every case, and takes what a power cut would then leave. */
    static Dump make() throws Exception {
        List<DumpCase> cases = DumpCase.all();
        try (TestDatabase database = TestDatabase.create()) {
            DumpInstance.store(database).migrate();
            setClock(database, BEGINNING);
            try (DumpInstance instance = DumpInstance.toMake(database, cases)) {
                for (DumpCase dumpCase : cases) {
                    dumpCase.prepare(instance);
                }
                instance.settle();
                database.execute("alter table notice alter due_at set default clock() + interval '5 minutes'");
                for (DumpCase dumpCase : cases) {
                    dumpCase.interrupt(instance);
                }
                eventually(() -> assertThat(database.count("select count(*) from lease_extension"))
                        .isPositive());
                String rows = Tables.asSql(database);
                instance.notes.put(CASES, cases.stream().map(DumpCase::name).collect(joining(" ")));
                instance.notes.put(TAKEN_AT, database.now().toString());
                return new Dump("-- Made by WriteDump. Never edit the dump of a release.\n"
                        + instance.notes.entrySet().stream()
                                .map(note -> "-- " + note.getKey() + ": " + note.getValue() + "\n")
                                .collect(joining())
                        + rows);
            }
        }
    }

    Map<String, String> notes() {
        return NOTE.matcher(sql).results().collect(toMap(note -> note.group(1), note -> note.group(2)));
    }

    List<DumpCase> cases() {
        List<String> names = List.of(notes().get(CASES).split(" ", -1));
        List<DumpCase> known = DumpCase.all().stream()
                .filter(dumpCase -> names.contains(dumpCase.name()))
                .toList();
        assertThat(known).extracting(DumpCase::name).containsExactlyElementsOf(names);
        return known;
    }

    /** Into a schema that does not exist yet. */
    void load(TestDatabase database) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("create schema " + database.schema());
            statement.execute(sql);
        }
    }

    Instant takenAt() {
        return Instant.parse(notes().get(TAKEN_AT));
    }

    static void setClock(TestDatabase database, Instant time) {
        database.advanceClock(Duration.between(database.now(), time));
    }
}
