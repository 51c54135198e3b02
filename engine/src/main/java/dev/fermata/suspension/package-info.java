/** Suspensions, the decisions that close them, and the sweep that expires them. */
@NullMarked
package dev.fermata.suspension;

import org.jspecify.annotations.NullMarked;
