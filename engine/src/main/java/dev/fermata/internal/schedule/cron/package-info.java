/** Cron expressions, and what they mean when the clocks change. */
@NullMarked
package dev.fermata.internal.schedule.cron;

import org.jspecify.annotations.NullMarked;
