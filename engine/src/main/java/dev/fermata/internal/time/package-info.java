/** Cron expressions and time-ordered ids. */
@NullMarked
package dev.fermata.internal.time;

import org.jspecify.annotations.NullMarked;
