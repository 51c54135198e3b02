/**
 * What an adapter implements to connect a kind of queue. An adapter only receives, acknowledges, decodes and sends:
 * the engine owns the threads, the pauses and the retries.
 */
@NullMarked
package dev.fermata.queue.adapter;

import org.jspecify.annotations.NullMarked;
