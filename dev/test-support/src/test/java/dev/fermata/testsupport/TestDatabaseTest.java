package dev.fermata.testsupport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TestDatabaseTest {
    private final TestDatabase database = TestDatabase.create();

    @BeforeEach
    void migrate() {
        database.execute("create schema " + database.schema());
        database.execute("create table note (id int, at timestamptz)");
        database.execute("create function clock() returns timestamptz language sql as 'select clock_timestamp()'");
    }

    @AfterEach
    void drop() {
        database.close();
    }

    @Test
    void eachTestGetsItsOwnSchemaOnOneServerAndCloseDropsIt() {
        String exists = "select count(*) from pg_namespace where nspname = ?";
        try (TestDatabase other = TestDatabase.create()) {
            assertThat(other.count(exists, other.schema())).isZero();
            assertThat(other.count(exists, database.schema())).isOne();
            database.close();
            assertThat(other.count(exists, database.schema())).isZero();
        }
    }

    @Test
    void onlyItsOwnConnectionsHaveTheSchemaOnTheSearchPath() throws Exception {
        try (Connection own = database.connect();
                Connection plain = database.dataSource().getConnection()) {
            assertThat(own.getSchema()).isEqualTo(database.schema());
            assertThat(plain.getSchema()).isEqualTo("public");
        }
    }

    @Test
    void readsBackWhatWasBound() {
        Instant at = Instant.parse("2030-01-02T03:04:05.678Z");
        database.execute("insert into note values (?, ?), (?, ?)", 1, at, 2, null);

        assertThat(database.column(Instant.class, "select at from note order by id"))
                .containsExactly(at, null);
        assertThat(database.column(Integer.class, "select id from note order by id"))
                .containsExactly(1, 2);
        assertThatThrownBy(() -> database.count("select id from note")).hasMessageContaining("Expected one row");
    }

    @Test
    void movesOfTheClockAddUpAndItKeepsRunning() {
        Instant before = database.now();
        database.advanceClock(Duration.ofDays(400));
        database.advanceClock(Duration.ofHours(2));

        Instant expected = before.plus(Duration.ofDays(400).plusHours(2));
        Instant moved = database.now();
        assertThat(moved).isBetween(expected, expected.plus(Duration.ofMinutes(30)));
        assertThat(database.now()).isAfter(moved);
    }

    @Test
    void awaitBlockedByReturnsOnceARivalWaitsForTheLock() throws Exception {
        try (Connection holder = database.connect();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("lock table note");
            var rival = CompletableFuture.runAsync(() -> database.execute("insert into note values (1)"));

            database.awaitBlockedBy(holder);

            assertThat(database.count(
                            "select count(*) from pg_locks where relation = 'note'::regclass and not granted"))
                    .isOne();
            holder.commit();
            rival.get(60, SECONDS);
        }
    }
}
