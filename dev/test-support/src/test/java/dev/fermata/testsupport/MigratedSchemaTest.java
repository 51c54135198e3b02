package dev.fermata.testsupport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigratedSchemaTest {
    private static final String IDENTITY = "select 'execution'::regclass::oid";
    private static final String NEXT_ARRIVAL = "select nextval(pg_get_serial_sequence('tracked_message', 'arrival'))";

    @Test
    void theNextTestGetsTheSameTablesAsNewUnderAnotherName() {
        TestDatabase first = TestDatabase.migrated();
        long identity = first.count(IDENTITY);
        long migrations = first.count("select count(*) from fermata_migration");
        first.execute("insert into uptime values (gen_random_uuid(), now(), now())");
        first.execute("update mail_server set failures = 3; delete from fermata_migration");
        first.count(NEXT_ARRIVAL);
        first.advanceClock(Duration.ofDays(400));
        first.close();

        try (TestDatabase next = TestDatabase.migrated()) {
            first.close();

            assertThat(next.count(IDENTITY)).isEqualTo(identity);
            assertThat(next.count("select count(*) from pg_namespace where nspname = ?", first.schema()))
                    .isZero();
            assertThat(next.count("select count(*) from uptime")).isZero();
            assertThat(next.count("select failures from mail_server")).isZero();
            assertThat(next.count("select count(*) from fermata_migration")).isEqualTo(migrations);
            assertThat(next.count(NEXT_ARRIVAL)).isOne();
            assertThat(next.now()).isBefore(Instant.now().plus(Duration.ofDays(1)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter table uptime alter since drop not null",
                "alter table uptime add check (since < until)",
                "drop index uptime_by_end",
                "create type mood as enum ('calm')",
                "create trigger same before update on uptime for each row"
                        + " execute function suppress_redundant_updates_trigger()",
                "create or replace function require_schema_version(known int) returns boolean return true",
                "grant select on uptime to public",
                "analyze uptime",
                "insert into uptime select gen_random_uuid(), now(), now() from generate_series(1, 5000)"
            })
    void aSchemaWhoseStructureOrPlansChangedIsNotUsedAgain(String change) {
        long identity;
        try (TestDatabase first = TestDatabase.migrated()) {
            identity = first.count(IDENTITY);
            first.execute(change);
        }

        try (TestDatabase other = TestDatabase.create()) {
            assertThat(other.count("select count(*) from pg_class where oid = ?", identity))
                    .isZero();
        }
    }
}
