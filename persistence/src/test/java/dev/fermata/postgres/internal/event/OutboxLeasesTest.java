package dev.fermata.postgres.internal.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.internal.background.lease.ClaimRequest;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.store.OutboxStore.Delivery;
import dev.fermata.internal.store.OutboxStore.DeliveryResult;
import dev.fermata.migrations.internal.Migrator;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.testsupport.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class OutboxLeasesTest {
    private static final Duration LEASE = Duration.ofMinutes(1);
    private static final int MEGABYTE = 1 << 20;

    @AutoClose
    static final TestDatabase SCHEMA = TestDatabase.create();

    private final String name = UUID.randomUUID().toString();
    private final OutboxLeases leases =
            new OutboxLeases(Database.on(SCHEMA.dataSource(), SCHEMA.schema(), LEASE), name);

    @BeforeAll
    static void migrate() {
        new Migrator(SCHEMA.dataSource(), SCHEMA.schema()).migrate();
    }

    @Test
    void aLeasePassesItsBytesByAtMostOneEventAndLeavesTheRestFree() {
        for (int i = 0; i < 10; i++) {
            addEvents(execution(), 1, 3, 300_000);
        }

        List<Delivery> parcels = take(MEGABYTE);

        assertThat(parcels).hasSize(4).allSatisfy(delivery -> {
            assertThat(delivery.events()).hasSize(1);
            assertThat(delivery.bytes()).isGreaterThan(300_000);
        });
        assertThat(take(1)).hasSize(1);
        assertThat(take(8 * MEGABYTE)).hasSize(5);
    }

    @Test
    void lettersCountTowardsTheBytes() {
        addEvents(execution(), 1, 1, 2);
        addEvents(execution(), 1, 1, 2);
        SCHEMA.execute("update outbox set message = repeat('x', ?) where subscription = ?", MEGABYTE, name);

        assertThat(take(MEGABYTE)).hasSize(1);
    }

    @Test
    void whatWaitsBehindALongDeliveryIsOutOfTheWayAndStillComesInOrder() {
        UUID execution = execution();
        addEvents(execution, 1, 70, 2);
        List<Integer> delivered = new ArrayList<>();

        for (List<Delivery> parcels = take(MEGABYTE); !parcels.isEmpty(); parcels = take(MEGABYTE)) {
            if (delivered.isEmpty()) {
                assertThat(due()).isZero();
                addEvents(execution, 71, 75, 2);
            }
            parcels.get(0).events().forEach(event -> delivered.add(event.seq()));
            leases.settle(List.of(delivered(parcels.get(0))));
        }

        assertThat(delivered).isEqualTo(IntStream.rangeClosed(1, 75).boxed().toList());
    }

    @Test
    void whatWaitsBehindAFailureIsOutOfTheWayAndComesAfterIt() {
        addEvents(execution(), 1, 5, 2);

        leases.settle(List.of(new DeliveryResult(take(MEGABYTE).get(0), 2, "refused", true, LEASE)));

        assertThat(due()).isZero();
        SCHEMA.advanceClock(LEASE);
        Delivery again = take(MEGABYTE).get(0);
        assertThat(again.events()).extracting(EventRow::seq).containsExactly(3, 4, 5);
        assertThat(again.failures()).isOne();
    }

    @Test
    void aReceiptUnderALostLeaseChangesNothing() {
        addEvents(execution(), 1, 40, 2);
        Delivery lost = take(MEGABYTE).get(0);
        SCHEMA.advanceClock(LEASE);
        Delivery held = take(MEGABYTE).get(0);

        assertThat(leases.settle(List.of(delivered(lost)))).isEmpty();
        assertThat(take(MEGABYTE)).isEmpty();

        leases.settle(List.of(delivered(held)));
        assertThat(take(MEGABYTE).get(0).events().get(0).seq()).isEqualTo(33);
    }

    @Test
    void aLockedEventHoldsUpNoOtherReceiptAndIsSettledLater() throws SQLException {
        UUID locked = execution();
        addEvents(locked, 1, 1, 2);
        addEvents(execution(), 1, 1, 2);
        List<DeliveryResult> receipts =
                take(MEGABYTE).stream().map(OutboxLeasesTest::delivered).toList();
        String left = "select execution_id from outbox where subscription = ?";

        try (Connection other = SCHEMA.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("select from outbox where execution_id = '" + locked + "' for update");
            assertThat(leases.settle(receipts)).containsExactly(locked);
            assertThat(SCHEMA.column(UUID.class, left, name)).containsExactly(locked);
            other.rollback();
        }

        assertThat(leases.settle(receipts)).isEmpty();
        assertThat(SCHEMA.column(UUID.class, left, name)).isEmpty();
    }

    private List<Delivery> take(long bytes) {
        return leases.claim(new ClaimRequest(UUID.randomUUID(), LEASE, List.of(128), bytes, true, Set.of()));
    }

    private long due() {
        return SCHEMA.count("select count(*) from outbox where subscription = ? and due_at <= clock()", name);
    }

    private static DeliveryResult delivered(Delivery delivery) {
        return new DeliveryResult(
                delivery, delivery.events().get(delivery.events().size() - 1).seq(), null, false, Duration.ZERO);
    }

    private static UUID execution() {
        UUID id = UUID.randomUUID();
        SCHEMA.execute("""
                insert into execution (id, tenant, workflow, version, created_at, status, node, state, closing, passes,
                    last_seq, stalled)
                values (?, 'default', 'w', 1, clock(), 'running', 'a', '{}', false, 1, 1, false)""", id);
        return id;
    }

    private void addEvents(UUID execution, int first, int last, int bytes) {
        SCHEMA.execute("""
                with event as (
                    insert into history (execution_id, seq, at, type, data)
                    select ?, seq, clock(), 'step.completed', repeat('1', ?) from generate_series(?, ?) as seq
                    returning *)
                insert into outbox (subscription, execution_id, seq, due_at)
                select ?, execution_id, seq, at from event""", execution, bytes, first, last, name);
    }
}
