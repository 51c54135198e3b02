/** Fermata and its peers, each running the same two workflows. */
@NullMarked
package dev.fermata.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
