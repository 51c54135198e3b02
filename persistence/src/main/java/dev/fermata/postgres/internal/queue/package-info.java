/** Stores tracked messages. */
@NullMarked
package dev.fermata.postgres.internal.queue;

import org.jspecify.annotations.NullMarked;
