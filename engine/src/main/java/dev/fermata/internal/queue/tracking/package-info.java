/**
 * Queues' messages on their way through the tracking table. {@link dev.fermata.internal.tracking.Intake} receives,
 * records and deletes them, and {@link dev.fermata.internal.tracking.Dispatcher} has them acted on from the table.
 */
@NullMarked
package dev.fermata.internal.queue.tracking;

import org.jspecify.annotations.NullMarked;
