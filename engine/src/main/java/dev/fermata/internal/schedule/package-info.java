/** Turns slots that have fallen due into runs, and carries out what operators ask of a schedule. */
@NullMarked
package dev.fermata.internal.schedule;

import org.jspecify.annotations.NullMarked;
