/** Signals: typed messages that an execution can wait for. */
@NullMarked
package dev.fermata.signal;

import org.jspecify.annotations.NullMarked;
