/** The immutable graph that a workflow compiles to. */
@NullMarked
package dev.fermata.internal.definition;

import org.jspecify.annotations.NullMarked;
