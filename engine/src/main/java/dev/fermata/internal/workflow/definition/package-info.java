/** The immutable graph that a workflow compiles to. */
@NullMarked
package dev.fermata.internal.workflow.definition;

import org.jspecify.annotations.NullMarked;
