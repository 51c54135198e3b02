package dev.fermata.internal.api;

import dev.fermata.queue.SourceActivity;
import java.util.List;

/** The queues that this node has bound, as far as the API needs them. */
public interface LocalQueues {
    /** Says that messages have fallen due by some other way than a queue. */
    void messagesAreDue();

    List<SourceActivity> activity(String tenant);
}
