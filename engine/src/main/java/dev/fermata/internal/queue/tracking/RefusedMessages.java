package dev.fermata.internal.queue.tracking;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.error.FermataException;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.queue.binding.BindingDefinition;
import dev.fermata.internal.text.Text;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Shows in health that a queue holds messages which the database will not store. */
final class RefusedMessages {
    private static final int MAX_REMEMBERED = 1_000;

    /** A message that is not received again has gone to a dead-letter queue, or another instance has stored it. */
    private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(15);

    private final JobHealth jobHealth;
    private final String job;
    private final Cache<String, FermataException> byId = CacheBuilder.newBuilder()
            .maximumSize(MAX_REMEMBERED)
            .expireAfterWrite(FORGOTTEN_AFTER)
            .build();
    private boolean reported;

    RefusedMessages(BindingDefinition binding, JobHealth jobHealth) {
        this.jobHealth = jobHealth;
        this.job = binding + " (refused messages)";
    }

    synchronized void add(ReceivedMessage message, RuntimeException failure) {
        String problem = "Message " + Text.quote(message.messageId()) + " cannot be stored, and stays in the queue. "
                + JobHealth.describe(failure);
        byId.put(message.messageId(), new FermataException(problem, failure));
    }

    /** Call it after each receive, with the messages that were stored. */
    synchronized void update(List<ReceivedMessage> stored) {
        if (!reported && byId.size() == 0) {
            return;
        }
        stored.forEach(message -> byId.invalidate(message.messageId()));
        byId.cleanUp();
        Optional<FermataException> any = byId.asMap().values().stream().findFirst();
        any.ifPresentOrElse(failure -> jobHealth.failing(job, failure), () -> jobHealth.working(job));
        reported = any.isPresent();
    }
}
