/** Schedules, which start a workflow once for each slot of a timetable. */
@NullMarked
package dev.fermata.schedule;

import org.jspecify.annotations.NullMarked;
