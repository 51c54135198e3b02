/** Messages to queues, from workflows' send nodes and from forwarded events. Both leave through the outbox. */
@NullMarked
package dev.fermata.internal.queue.sending;

import org.jspecify.annotations.NullMarked;
