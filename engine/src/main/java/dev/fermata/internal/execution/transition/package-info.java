/** The pure heart of the engine: a snapshot, commands and a time give a change. No I/O, clock or user code. */
@NullMarked
package dev.fermata.internal.execution.transition;

import org.jspecify.annotations.NullMarked;
