/** Expires overdue suspensions, and decides when to look for them. */
@NullMarked
package dev.fermata.internal.execution.sweep;

import org.jspecify.annotations.NullMarked;
