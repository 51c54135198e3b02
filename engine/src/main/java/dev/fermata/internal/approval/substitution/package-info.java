/** Substitutions as they are stored, and which of them may exist together. Pure. */
@NullMarked
package dev.fermata.internal.approval.substitution;

import org.jspecify.annotations.NullMarked;
