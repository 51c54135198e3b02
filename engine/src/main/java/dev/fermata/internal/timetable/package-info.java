/** Schedules as plain data, and what their timetables and policies make of a given moment. No I/O, clock or user code. */
@NullMarked
package dev.fermata.internal.timetable;

import org.jspecify.annotations.NullMarked;
