/** The PostgreSQL server that all engines share, and the databases made on it. */
@NullMarked
package dev.fermata.benchmarks.database;

import org.jspecify.annotations.NullMarked;
