package dev.fermata.benchmarks.measure;

import dev.fermata.benchmarks.database.Sql;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/** Measures what the timed part of a run costs the database and this JVM. */
public final class Meter {
    private static final String STATEMENTS = """
             from pg_stat_statements
            where dbid = (select oid from pg_database where datname = current_database())
              and query !~* '^(begin|commit|rollback)'
            """;

    // Quotes and qualifiers are dropped, or they would fill the width before a statement shows what it does.
    private static final String COSTLIEST = """
            select format('| %s | %s | %s | %s | `%s` |',
              calls, round(total_exec_time), round(mean_exec_time::numeric, 3), rows,
              left(regexp_replace(replace(regexp_replace(query, '\\s+', ' ', 'g'), '|', '\\|'), '"\\w+"\\.|"', '', 'g'), 600))
            """ + STATEMENTS + "order by total_exec_time desc limit 15";

    private final Sql sql;
    private final Profiling profiling;
    private final @Nullable Recording recording;
    private final Reading begin;

    /** Only a transaction that writes or locks a row takes an id, so ids count the commits that cost a flush. */
    private record Reading(long nanos, long cpuNanos, long compilingMillis, long transactionId, long walPosition) {
        static Reading take(Sql sql) {
            return new Reading(
                    System.nanoTime(),
                    cpuTime().toNanos(),
                    ManagementFactory.getCompilationMXBean().getTotalCompilationTime(),
                    sql.number("select pg_snapshot_xmax(pg_current_snapshot())"),
                    sql.number("select pg_current_wal_insert_lsn() - '0/0'"));
        }
    }

    /** Starts measuring. */
    public Meter(Sql sql, Profiling profiling) throws IOException, ParseException {
        this.sql = sql;
        this.profiling = profiling;
        this.recording = profiling.flightRecording() == null ? null : record(profiling.flightRecording());
        sql.execute("select pg_stat_statements_reset(0, oid, 0) from pg_database where datname = current_database()");
        this.begin = Reading.take(sql);
    }

    /** What this JVM has used since it started. */
    public static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    /** Stops, and divides the cost by this number of executions or items. */
    public Figures stop(long count) {
        return stop("each", (double) count, true);
    }

    /** Like {@link #stop(long)}, for work that uses no database: the server's figures would be the meter's own. */
    public Figures stopWithoutDatabase(long count) {
        return stop("each", (double) count, false);
    }

    /** Stops, and gives the cost of a second. */
    public Figures stopPerSecond() {
        return stop("a second", (System.nanoTime() - begin.nanos) / 1e9, true);
    }

    private Figures stop(String unit, double count, boolean withDatabase) {
        Reading end = Reading.take(sql);
        long statements = sql.number("select coalesce(sum(calls), 0)" + STATEMENTS);
        List<String> costliest = profiling.statements() ? sql.column(COSTLIEST) : List.of();
        if (recording != null) {
            recording.stop();
            recording.close();
        }
        Figures database = new Figures(Map.of(), costliest)
                .and("Statements " + unit, statements / count)
                .and("Commits " + unit, (end.transactionId - begin.transactionId) / count)
                .and("WAL bytes " + unit, (end.walPosition - begin.walPosition) / count);
        Figures jvm = Figures.of("JVM CPU ms " + unit, (end.cpuNanos - begin.cpuNanos) / 1e6 / count)
                .and(
                        Figures.COMPILING,
                        1e8 * (end.compilingMillis - begin.compilingMillis) / (end.nanos - begin.nanos));
        return withDatabase ? database.and(jvm) : jvm;
    }

    private static Recording record(Path file) throws IOException, ParseException {
        Recording recording = new Recording(Configuration.getConfiguration("profile"));
        recording.setDestination(file);
        recording.start();
        return recording;
    }
}
