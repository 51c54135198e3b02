package dev.fermata.faults.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** Loads the ledger beside the engine's tables, and runs the queries of the SQL files in this package. */
public final class Checker {
    private static final int EXAMPLES = 3;
    private static final Pattern CHECK = Pattern.compile("(?ms)^-- ([^:\\n]+): ([^\\n]+)\\n(select.*?);$");

    private final Connection connection;

    public Checker(Connection connection) {
        this.connection = connection;
    }

    public boolean haveSchedulesPassed(Instant time) throws SQLException {
        return rows("select from fermata.schedule where next_slot <= '" + time + "'")
                .isEmpty();
    }

    public boolean isAtRest() throws IOException, SQLException {
        return rows(script("unfinished.sql") + " limit 1").isEmpty();
    }

    /** Only once no process writes to the ledger any more. */
    public void load(Path ledger) throws IOException, SQLException {
        execute(script("ledger.sql"));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(ledger, "*.tsv")) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                String copy = "copy ledger." + name.substring(0, name.indexOf('.')) + " from stdin";
                connection.unwrap(PGConnection.class).getCopyAPI().copyIn(copy, wholeLines(file));
            }
        }
        execute("create view unfinished as " + script("unfinished.sql"));
        execute(script("views.sql"));
    }

    public List<Verdict> verdicts() throws IOException, SQLException {
        String script = script("checks.sql");
        List<Verdict> verdicts = new ArrayList<>();
        for (Matcher check = CHECK.matcher(script); check.find(); ) {
            List<List<String>> found =
                    rows("select count(*) over (), left(to_json(wrong)::text, 400) from (%s) as wrong limit %d"
                            .formatted(check.group(3), EXAMPLES));
            verdicts.add(new Verdict(
                    check.group(1),
                    check.group(2),
                    found.isEmpty() ? 0 : Long.parseLong(found.get(0).get(0)),
                    found.stream().map(row -> row.get(1)).toList()));
        }
        if (verdicts.size() != script.lines().filter(line -> line.endsWith(";")).count()) {
            throw new IllegalStateException("A query of checks.sql has no heading, and would be passed over.");
        }
        return verdicts;
    }

    public Figures figures() throws IOException, SQLException {
        Map<String, Figures.Tally> faults = new HashMap<>();
        for (List<String> row : rows(script("hits.sql"))) {
            faults.put(row.get(0), new Figures.Tally(Long.parseLong(row.get(1)), Long.parseLong(row.get(2))));
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        rows(script("counts.sql")).forEach(row -> counts.put(row.get(0), Long.valueOf(row.get(1))));
        return new Figures(faults, counts);
    }

    /** A process that is killed may leave half a line. */
    private static InputStream wholeLines(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = bytes.length;
        while (length > 0 && bytes[length - 1] != '\n') {
            length--;
        }
        return new ByteArrayInputStream(bytes, 0, length);
    }

    private static String script(String name) throws IOException {
        try (InputStream script = requireNonNull(Checker.class.getResourceAsStream(name), name)) {
            return new String(script.readAllBytes(), UTF_8);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private List<List<String>> rows(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
