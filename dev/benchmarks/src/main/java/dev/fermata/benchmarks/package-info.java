/** The command: it plans the runs, gives each to a JVM of the engine's own, and reports. */
@NullMarked
package dev.fermata.benchmarks;

import org.jspecify.annotations.NullMarked;
