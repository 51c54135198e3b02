/** Starts runs for the slots that are due, and implements the {@code Schedules} API. */
@NullMarked
package dev.fermata.internal.schedule;

import org.jspecify.annotations.NullMarked;
