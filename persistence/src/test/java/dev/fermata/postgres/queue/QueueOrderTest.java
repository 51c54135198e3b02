package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.TWICE;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.postgres.fixture.Invoices.paying;
import static dev.fermata.postgres.fixture.Invoices.started;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.HELD;
import static dev.fermata.queue.MessageStatus.PARKED;
import static dev.fermata.queue.MessageStatus.PENDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageHandler;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.workflow.NonRetryableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueOrderTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();
    private final List<String> handled = new CopyOnWriteArrayList<>();
    private final Set<String> broken = ConcurrentHashMap.newKeySet();

    @Test
    void eachGroupKeepsItsOrderAcrossInstancesAndRetriesWhileMoreArrives() {
        Set<String> busy = ConcurrentHashMap.newKeySet();
        MessageHandler<String> handler = (text, message) -> {
            if (message.messageId().endsWith("7") && message.attempt() == 1) {
                throw new IllegalStateException("Once more");
            }
            String group = message.group().orElseThrow();
            handled.add(busy.add(group) ? message.messageId() : "overlap");
            busy.remove(group);
        };
        Fermata fermata = start(Binding.from(queue).handle(handler).withRetry(TWICE));
        start(Binding.from(new ScriptedQueue()).handle(handler).withRetry(TWICE));

        for (int n = 0; n < 30; n += 2) {
            queue.deliver(withGroup("a", n), withGroup("b", n), withGroup("a", n + 1), withGroup("b", n + 1));
        }

        awaitMessage(fermata, "a29", DONE);
        awaitMessage(fermata, "b29", DONE);
        for (String group : List.of("a", "b")) {
            assertThat(handled)
                    .filteredOn(id -> id.startsWith(group))
                    .isEqualTo(IntStream.range(0, 30).mapToObj(n -> group + n).toList());
        }
    }

    @Test
    void aSlowGroupHoldsUpNoOther() {
        CountDownLatch gate = new CountDownLatch(1);
        Fermata fermata = start(Binding.from(queue).handle((text, message) -> {
            if (message.messageId().equals("a1")) {
                gate.await();
            }
        }));

        queue.deliver(withGroup("a", 1), withGroup("a", 2), withGroup("b", 1), withGroup("b", 2));

        awaitMessage(fermata, "b2", DONE);
        assertThat(awaitMessage(fermata, "a2", PENDING).attempts()).isZero();
        gate.countDown();
        awaitMessage(fermata, "a2", DONE);
    }

    @Test
    void aMessageThatArrivesWhileTheOneBeforeItEndsIsNotForgotten() throws SQLException {
        CountDownLatch gate = new CountDownLatch(1);
        Fermata fermata = start(Binding.from(queue).handle((text, message) -> gate.await()));
        queue.deliver(withGroup("a", 1));
        eventually(() ->
                assertThat(awaitMessage(fermata, "a1", PENDING).attempts()).isOne());
        Connection holder = instances.transaction();
        holder.createStatement().execute("select from tracked_message for update");
        gate.countDown();
        instances.database.awaitBlockedBy(holder);

        queue.deliver(withGroup("a", 2));
        eventually(() -> assertThat(instances.database.count(
                        "select count(*) from pg_locks where locktype = 'advisory' and not granted"))
                .isPositive());
        holder.rollback();

        awaitMessage(fermata, "a2", DONE);
    }

    @Test
    void aParkedMessageHoldsBackItsGroupAndGoesFirstWhenReplayed() {
        Fermata fermata = startWithParkedHead();
        UUID parked = awaitMessage(fermata, "a1", PARKED).id();
        assertThat(awaitMessage(fermata, "a2", HELD).heldBy()).contains(parked);
        assertThat(awaitMessage(fermata, "a3", HELD).heldBy()).contains(parked);

        broken.clear();
        fermata.messages().replay(parked);

        assertThat(awaitMessage(fermata, "a3", DONE).heldBy()).isEmpty();
        assertThat(handled).containsExactly("b1", "a1", "a2", "a3");
    }

    @Test
    void discardingAParkedMessageLetsItsGroupGoOn() {
        Fermata fermata = startWithParkedHead();

        fermata.messages().discard(awaitMessage(fermata, "a1", PARKED).id());

        awaitMessage(fermata, "a3", DONE);
        assertThat(handled).containsExactly("b1", "a2", "a3");
    }

    @Test
    void aGroupsExecutionsAreStartedInItsOrder() {
        Fermata fermata = start(paying(queue));

        queue.deliver(withGroup("a", 1), withGroup("a", 2), withGroup("a", 3));

        awaitMessage(fermata, "a3", DONE);
        assertThat(started(fermata)).containsExactly("a3", "a2", "a1");
    }

    /** With room for one pending message, so that held ones would stop the intake if they counted. */
    private Fermata startWithParkedHead() {
        broken.add("a1");
        Fermata fermata = start(Binding.from(queue)
                .handle((text, message) -> {
                    if (broken.contains(message.messageId())) {
                        throw new NonRetryableException("Broken.");
                    }
                    handled.add(message.messageId());
                })
                .withBacklog(1));
        queue.deliver(withGroup("a", 1), withGroup("a", 2));
        awaitMessage(fermata, "a1", PARKED);
        queue.deliver(withGroup("a", 3), withGroup("b", 1));
        awaitMessage(fermata, "b1", DONE);
        return fermata;
    }

    private Fermata start(Binding binding) {
        return instances.start(instances.builder(PAYMENT).bind(binding));
    }

    private static ReceivedMessage withGroup(String group, int place) {
        return invoice(group + place).withGroup(group);
    }
}
