/** The statements of the write path, of work claims and of the sweep. */
@NullMarked
package dev.fermata.postgres.internal.execution;

import org.jspecify.annotations.NullMarked;
