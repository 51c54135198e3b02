/** Compiles a structured flow to a flat graph, and reports all that is wrong with it. */
@NullMarked
package dev.fermata.internal.workflow.flow;

import org.jspecify.annotations.NullMarked;
