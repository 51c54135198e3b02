package dev.fermata.postgres.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.migrations.internal.Migrator;
import dev.fermata.postgres.internal.event.PgMailStore;
import dev.fermata.postgres.internal.event.PgOutboxStore;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.JoinedTransaction;
import dev.fermata.testsupport.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A poll that was planned while its table was empty must read no more of it than it takes once it has grown. */
class PollPlansTest {
    private static final int TAKEN = 4;
    private static final Duration LEASE = Duration.ofMinutes(1);

    @AutoClose
    final TestDatabase schema = TestDatabase.create();

    @Test
    void theOutboxIsPolledByItsIndex() throws SQLException {
        long read = rowsRead(
                "outbox",
                """
                insert into outbox (subscription, execution_id, seq, due_at)
                select 'audit', gen_random_uuid(), 1, clock() from generate_series(1, 1000)""",
                database -> new PgOutboxStore(database)
                        .leases("audit")
                        .claim(new ClaimRequest(UUID.randomUUID(), LEASE, List.of(TAKEN), 1 << 20, true, Set.of())));

        assertThat(schema.count("select count(token) from outbox")).isEqualTo(TAKEN);
        assertThat(read).isBetween(1L, 10L * TAKEN);
    }

    @Test
    void mailIsPolledByItsIndex() throws SQLException {
        long read = rowsRead("mail", """
                insert into mail (execution_id, seq, recipient, tenant, suspension_id, data, created_at, due_at)
                select gen_random_uuid(), 1, 'mia', 'default', gen_random_uuid(), '{}', clock(), clock()
                from generate_series(1, 1000)""", database -> new PgMailStore(database).lease(TAKEN, LEASE));

        assertThat(schema.count("select sum(attempts) from mail")).isEqualTo(TAKEN);
        assertThat(read).isBetween(1L, 10L * TAKEN);
    }

    private long rowsRead(String table, String fill, Consumer<Database> poll) throws SQLException {
        new Migrator(schema.dataSource(), schema.schema()).migrate();
        schema.execute("alter table " + table + " set (autovacuum_enabled = off)");
        schema.execute("vacuum analyze " + table);
        try (Connection connection = schema.connect()) {
            connection.setAutoCommit(false);
            Database database =
                    Database.on(schema.dataSource(), schema.schema(), LEASE).within(JoinedTransaction.on(connection));
            // Often enough for the driver to prepare it, and for the server to keep a plan.
            for (int i = 0; i < 12; i++) {
                poll.accept(database);
            }
            schema.execute(fill);
            poll.accept(database);
            long read = database.run(sql -> sql.fetchSingle(
                            "select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relid = ?::regclass",
                            table)
                    .get(0, long.class));
            connection.commit();
            return read;
        }
    }
}
