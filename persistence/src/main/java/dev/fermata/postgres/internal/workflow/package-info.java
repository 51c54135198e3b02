/** Stores workflow versions, and which instances hold them. */
@NullMarked
package dev.fermata.postgres.internal.workflow;

import org.jspecify.annotations.NullMarked;
