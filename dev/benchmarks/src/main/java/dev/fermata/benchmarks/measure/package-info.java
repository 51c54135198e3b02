/** Measures a run. */
@NullMarked
package dev.fermata.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
