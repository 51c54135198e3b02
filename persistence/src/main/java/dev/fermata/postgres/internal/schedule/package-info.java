/** Stores schedules and their runs. */
@NullMarked
package dev.fermata.postgres.internal.schedule;

import org.jspecify.annotations.NullMarked;
