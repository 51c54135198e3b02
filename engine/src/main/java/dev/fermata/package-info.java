/** The entry point: build a {@link dev.fermata.Fermata} on a store and reach everything else from it. */
@NullMarked
package dev.fermata;

import org.jspecify.annotations.NullMarked;
