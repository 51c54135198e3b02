/** The public API's implementations: they check input, build commands, and convert the results. */
@NullMarked
package dev.fermata.internal.api;

import org.jspecify.annotations.NullMarked;
