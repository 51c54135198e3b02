/** Moves suspended executions to a newer version of their workflow. */
@NullMarked
package dev.fermata.internal.workflow.move;

import org.jspecify.annotations.NullMarked;
