/**
 * Messages from queues. {@link dev.fermata.internal.queue.tracking.QueueIntake} receives them, stores them in the
 * tracking table and deletes them from the queue. {@link dev.fermata.internal.queue.tracking.MessageDispatcher} then
 * claims them from the table and runs their bindings.
 */
@NullMarked
package dev.fermata.internal.queue.tracking;

import org.jspecify.annotations.NullMarked;
