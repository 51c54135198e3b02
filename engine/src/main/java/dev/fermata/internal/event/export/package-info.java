/** Writes evidence as JSON and CSV, a page of rows at a time. */
@NullMarked
package dev.fermata.internal.event.export;

import org.jspecify.annotations.NullMarked;
