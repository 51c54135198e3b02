/** Carries notices between parents and children. */
@NullMarked
package dev.fermata.internal.execution.notice;

import org.jspecify.annotations.NullMarked;
