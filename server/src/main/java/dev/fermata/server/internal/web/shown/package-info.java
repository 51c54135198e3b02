/** Puts the engine's values into words and colours, for the inbox and the console alike. */
@NullMarked
package dev.fermata.server.internal.web.shown;

import org.jspecify.annotations.NullMarked;
