/** The pure heart of the engine: a snapshot, stimuli and a time give a change. No I/O, clock or user code. */
@NullMarked
package dev.fermata.internal.transition;

import org.jspecify.annotations.NullMarked;
