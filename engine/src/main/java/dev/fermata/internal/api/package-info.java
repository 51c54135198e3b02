/** The public API's implementations: they check input, make commands, and turn replies into answers. */
@NullMarked
package dev.fermata.internal.api;

import org.jspecify.annotations.NullMarked;
