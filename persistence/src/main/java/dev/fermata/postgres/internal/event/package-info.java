/** The outbox, unsent mail, and the reads for exports. */
@NullMarked
package dev.fermata.postgres.internal.event;

import org.jspecify.annotations.NullMarked;
