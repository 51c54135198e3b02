package dev.fermata.internal.store;

import java.time.Duration;
import java.util.List;

/** Wake-up messages between instances. Any of them may be lost, so polling must still find everything. */
public interface PeerChannel {
    /** A connection that listens. */
    interface Receiver extends AutoCloseable {
        /** Waits up to the timeout for messages from any instance, this one included. */
        List<String> receive(Duration timeout);

        @Override
        void close();
    }

    void send(String message);

    Receiver listen();
}
