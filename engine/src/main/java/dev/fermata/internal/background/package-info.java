/** Threads and timers that outlive every failure, and what they report to health. */
@NullMarked
package dev.fermata.internal.background;

import org.jspecify.annotations.NullMarked;
