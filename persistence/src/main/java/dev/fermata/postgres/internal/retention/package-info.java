/** Erases personal data, and deletes what has expired. */
@NullMarked
package dev.fermata.postgres.internal.retention;

import org.jspecify.annotations.NullMarked;
