/** Temporary access to production, which is taken away again whatever happens. */
@NullMarked
package dev.fermata.samples.access;

import org.jspecify.annotations.NullMarked;
