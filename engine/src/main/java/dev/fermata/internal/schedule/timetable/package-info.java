/** Schedules as plain data, and the rules that decide which runs start. No I/O, clock or user code. */
@NullMarked
package dev.fermata.internal.schedule.timetable;

import org.jspecify.annotations.NullMarked;
