/** Delivers the stored notices that parent and child executions send each other. */
@NullMarked
package dev.fermata.internal.execution.notice;

import org.jspecify.annotations.NullMarked;
