package dev.fermata.internal.queue.binding;

import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import java.time.Duration;

/** The source of messages that the engine itself puts into the tracking table. It has no pollers. */
record InternalSource(String name) implements QueueSource {
    @Override
    public int pollers() {
        return 0;
    }

    @Override
    public Duration redeliveryWindow() {
        return Duration.ZERO;
    }

    @Override
    public QueueReceiver open() {
        throw new IllegalStateException("There is nothing to receive from");
    }

    /** Reading a message strips one byte-order mark. Adding one here preserves a mark that belongs to the body. */
    @Override
    public Decoded decode(String rawBody) {
        return Decoded.of('\uFEFF' + rawBody);
    }
}
