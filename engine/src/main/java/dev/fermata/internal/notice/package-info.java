/** Carries notices between parents and children. */
@NullMarked
package dev.fermata.internal.notice;

import org.jspecify.annotations.NullMarked;
