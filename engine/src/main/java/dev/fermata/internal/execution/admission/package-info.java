/** Validates starts, signals and the content of decisions before they are written, whatever their source. */
@NullMarked
package dev.fermata.internal.execution.admission;

import org.jspecify.annotations.NullMarked;
