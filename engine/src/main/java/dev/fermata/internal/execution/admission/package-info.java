/** Checks a start, a signal or what a decision carries, from a caller, a queue or a schedule, before it is written. */
@NullMarked
package dev.fermata.internal.execution.admission;

import org.jspecify.annotations.NullMarked;
