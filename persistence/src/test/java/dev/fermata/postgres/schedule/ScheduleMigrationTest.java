package dev.fermata.postgres.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.internal.schedule.cron.Cron;
import dev.fermata.postgres.fixture.Instances;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Stored cron expressions keep the meaning that they had in 0.1.0. */
class ScheduleMigrationTest {
    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @Test
    void quartzsNumbersForWeekdaysBecomeNames() {
        Map<String, String> rewritten = Map.of(
                "0 0 9 ? * 1-5", "0 0 9 ? * SUN-THU",
                " 0\t0 9 ? * 6#3,07l", "0 0 9 ? * FRI#3,SATL",
                "0 0 9 ? * */2", "0 0 9 ? * SUN-SAT/2",
                "0 0 9 ? * 2/3 2090", "0 0 9 ? * MON-SAT/3 2090",
                "0 0 9 ? jan-jun/2 MON-FRI/2", "0 0 9 ? JAN-JUN MON-FRI",
                "0 9 * * 1-5", "0 9 * * 1-5",
                "0 9 * * sun-sun", "0 9 * * 0-7");
        Flyway.configure()
                .dataSource(instances.database.dataSource())
                .schemas(instances.database.schema())
                .table("fermata_migration")
                .locations("classpath:dev/fermata/migrations/sql")
                .target("1")
                .load()
                .migrate();
        rewritten.keySet().forEach(cron -> instances.database.execute("""
                insert into schedule (id, tenant, name, cron, zone, missed_slots, catch_up_limit, overlap, workflow,
                                      revision, paused, failures, waiting)
                values (gen_random_uuid(), 'default', ?, ?, 'UTC', 'once', 10, 'skip', 'report', 0, true, 0, false)""", cron, cron));

        instances.store().migrate();

        rewritten.forEach((before, after) -> {
            assertThat(instances.database.column(String.class, "select cron from schedule where name = ?", before))
                    .containsExactly(after);
            assertThat(Cron.parse(after, ZoneOffset.UTC).after(Instant.EPOCH)).isPresent();
        });
    }
}
