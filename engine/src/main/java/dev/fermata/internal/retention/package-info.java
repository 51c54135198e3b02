/** Purges what has been finished for longer than the retention. */
@NullMarked
package dev.fermata.internal.retention;

import org.jspecify.annotations.NullMarked;
