/** Micrometer metrics for a running engine. */
@NullMarked
package dev.fermata.metrics;

import org.jspecify.annotations.NullMarked;
