/** Callers who wait for an execution to reach a status. */
@NullMarked
package dev.fermata.internal.execution.await;

import org.jspecify.annotations.NullMarked;
