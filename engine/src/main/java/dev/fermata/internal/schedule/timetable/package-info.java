/** Schedules as plain data, and what timetables and policies make of a moment. No I/O, clock or user code. */
@NullMarked
package dev.fermata.internal.schedule.timetable;

import org.jspecify.annotations.NullMarked;
