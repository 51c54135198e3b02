/** What is done to an engine in one run. */
@NullMarked
package dev.fermata.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
