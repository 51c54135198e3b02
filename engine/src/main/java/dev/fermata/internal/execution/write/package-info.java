/** The one write path: lock, read, apply the pure transition, write with set-based statements, commit. */
@NullMarked
package dev.fermata.internal.execution.write;

import org.jspecify.annotations.NullMarked;
