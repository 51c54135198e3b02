/** Compiles a structured flow to a flat graph, and reports all of its problems at once. */
@NullMarked
package dev.fermata.internal.workflow.flow;

import org.jspecify.annotations.NullMarked;
