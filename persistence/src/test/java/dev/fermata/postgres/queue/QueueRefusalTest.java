package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.activity;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.postgres.fixture.Invoices.paying;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.PARKED;
import static dev.fermata.queue.MessageStatus.PENDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.workflow.RetryPolicy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A message that the database refuses, for whatever reason, holds up no other. */
class QueueRefusalTest {
    private static final String REFUSED = "queue test:invoices (refused messages)";

    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();

    @Test
    void oneThatCannotBeStoredStaysInTheQueueWithItsGroupAndShowsInHealth() {
        Fermata fermata = start(paying(queue), "tracked_message", "message_id <> 'bad'");

        queue.deliver(
                invoice("before").withGroup("g"),
                invoice("bad").withGroup("g"),
                invoice("behind").withGroup("g"),
                invoice("beside"));
        queue.deliver(invoice("later"));

        awaitMessage(fermata, "later", DONE);
        eventually(() -> assertThat(queue.deleted).containsExactly("before", "beside", "later"));
        assertThat(instances.database.count("select count(*) from tracked_message"))
                .isEqualTo(3);
        assertThat(fermata.health().problems().get(REFUSED)).contains("\"bad\"", "23514");

        instances.database.execute("alter table tracked_message drop constraint odd");
        queue.deliver(invoice("bad").withGroup("g"), invoice("behind").withGroup("g"));

        awaitMessage(fermata, "behind", DONE);
        eventually(() -> assertThat(fermata.health().problems()).isEmpty());
    }

    @Test
    void whileNoneCanBeStoredNoMoreAreReceived() {
        Fermata fermata = start(paying(queue), "tracked_message", "false");

        queue.deliver(invoice("a"));
        queue.deliver(invoice("b"));

        eventually(() -> assertThat(fermata.health().problems()).containsKey("queue test:invoices (recording)"));
        eventually(() -> assertThat(activity(fermata).isPaused()).isTrue());
        assertThat(queue.batchesLeft()).isOne();
        instances.database.execute("alter table tracked_message drop constraint odd");
        eventually(() -> assertThat(queue.deleted).containsExactly("a", "b"));
    }

    @Test
    void oneWhoseErrorCannotBeStoredIsParkedWithoutIt() {
        Binding refusing = Binding.from(queue)
                .read(message -> {
                    if (message.text().contains("bad")) {
                        throw new IllegalArgumentException("Łódź");
                    }
                    return new Invoice("good", 1);
                })
                .start(PAYMENT);
        Fermata fermata = start(refusing, "tracked_message", "error not like '%Ł%'");

        queue.deliver(invoice("bad"), invoice("beside"));

        assertThat(awaitMessage(fermata, "bad", PARKED).error().orElseThrow()).contains("log");
        queue.deliver(invoice("later"));
        awaitMessage(fermata, "later", DONE);
    }

    @Test
    void oneWhoseOutcomeCannotBeStoredAtAllWaitsForItsLeaseToEnd() {
        Fermata fermata = start(paying(queue), "tracked_message", "message_id <> 'bad' or status = 'pending'");

        queue.deliver(ScriptedQueue.message("bad", "no JSON"), ScriptedQueue.message("beside", "no JSON"));

        awaitMessage(fermata, "beside", PARKED);
        queue.deliver(invoice("later"));
        awaitMessage(fermata, "later", DONE);
        awaitMessage(fermata, "bad", PENDING);
    }

    @Test
    void oneWhoseKeyCannotBeStoredCostsTheOthersNoAttempt() {
        queue.decoder = body -> Decoded.of(List.of(Payload.of(body, body.contains("bad") ? "bad" : "good")));
        Fermata fermata = start(
                paying(queue).withRetry(RetryPolicy.attempts(1)),
                "tracked_key",
                "digest <> key_digest(tenant, 'envelope:bad')");

        queue.deliver(invoice("bad"), invoice("beside"));

        awaitMessage(fermata, "bad", PARKED);
        awaitMessage(fermata, "beside", DONE);
    }

    private Fermata start(Binding binding, String table, String check) {
        Fermata fermata = instances.start(instances.builder(PAYMENT).bind(binding));
        instances.database.execute("alter table " + table + " add constraint odd check (" + check + ")");
        return fermata;
    }
}
