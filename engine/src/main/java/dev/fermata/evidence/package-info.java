/** Exports for auditors. */
@NullMarked
package dev.fermata.evidence;

import org.jspecify.annotations.NullMarked;
