/** The immutable graph that a workflow compiles to. {@link Node} says how to add a kind of node. */
@NullMarked
package dev.fermata.internal.workflow.definition;

import org.jspecify.annotations.NullMarked;
