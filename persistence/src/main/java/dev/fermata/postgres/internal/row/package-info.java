/** Maps table rows to the engine's records. */
@NullMarked
package dev.fermata.postgres.internal.row;

import org.jspecify.annotations.NullMarked;
