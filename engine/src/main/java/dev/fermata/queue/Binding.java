package dev.fermata.queue;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.queue.binding.BindingBuilder;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.workflow.RetryPolicy;
import java.time.Duration;

/**
 * Says what to do with one queue's messages. Immutable.
 *
 * <pre>{@code
 * builder.bind(Binding.from(invoices)
 *         .read(Invoice.class)
 *         .keyedBy(Invoice::number)
 *         .start(payment, Payment::of));
 * }</pre>
 *
 * <p>Each message is stored, deleted from the queue, and only then acted on, by any instance that has the binding. Each
 * setter throws {@link InvalidInputException} for a wrong value.
 */
public interface Binding {
    /** Begins a binding. Its messages are read as text, unless you call {@code read}. */
    static BindingSpec<String> from(QueueSource source) {
        return BindingBuilder.of(source);
    }

    /** The tenant that all of the messages belong to; the default tenant unless set. No message can name another. */
    Binding withTenant(String tenant);

    /**
     * The source name under which the messages are tracked; {@link QueueSource#name} unless set. Set it to tell apart
     * two queues of one name, or to keep the tracked messages when a queue is renamed.
     */
    Binding withName(String name);

    /** How many times a message is tried before it is parked; {@link RetryPolicy#standard} by default. */
    Binding withRetry(RetryPolicy policy);

    /**
     * How many threads of each instance act on the messages, from 1 to 1,000. The default is 8 for a handler, and 2 for
     * the other actions, of which each thread commits a whole batch.
     */
    Binding withConcurrency(int threads);

    /**
     * How many pending messages make receiving pause, so that the rest stay in the queue; 10,000 by default, and at
     * most 1,000,000. Batches that are already being received can exceed it.
     */
    Binding withBacklog(int messages);

    /**
     * How long a finished message is kept to recognise its duplicates. The default is a day more than the source's
     * {@linkplain QueueSource#redeliveryWindow redelivery window}, and it cannot be less than that window.
     */
    Binding withRetention(Duration retention);
}
