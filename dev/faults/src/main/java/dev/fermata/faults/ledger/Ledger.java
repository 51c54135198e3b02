package dev.fermata.faults.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One process's rows, in a file for each table of {@code ledger.sql} and in the format of PostgreSQL's COPY. Nothing is
 * buffered, so a row that has been written outlives {@code kill -9}.
 */
public final class Ledger {
    private final Path directory;
    private final String writer;
    private final TrueClock clock;
    private final Map<String, FileOutputStream> files = new ConcurrentHashMap<>();

    public Ledger(Path directory, String writer, TrueClock clock) {
        this.directory = directory;
        this.writer = writer;
        this.clock = clock;
    }

    public Path directory() {
        return directory;
    }

    public TrueClock clock() {
        return clock;
    }

    /** Adds a row, whose last column is the present time. */
    public void add(String table, @Nullable Object... values) {
        String row = Arrays.stream(values).map(Ledger::cell).collect(joining("\t", "", "\t" + clock.now() + "\n"));
        try {
            files.computeIfAbsent(table, this::open).write(row.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FileOutputStream open(String table) {
        try {
            return new FileOutputStream(
                    directory.resolve(table + "." + writer + ".tsv").toFile(), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String cell(@Nullable Object value) {
        return value == null
                ? "\\N"
                : value.toString().replace("\\", "\\\\").replace('\t', ' ').replace('\n', ' ');
    }
}
