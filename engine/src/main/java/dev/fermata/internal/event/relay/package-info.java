/** Delivers events from the outbox to listeners. */
@NullMarked
package dev.fermata.internal.event.relay;

import org.jspecify.annotations.NullMarked;
