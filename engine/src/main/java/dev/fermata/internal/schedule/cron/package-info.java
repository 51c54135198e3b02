/** Parses and evaluates cron expressions, also across daylight-saving changes. */
@NullMarked
package dev.fermata.internal.schedule.cron;

import org.jspecify.annotations.NullMarked;
