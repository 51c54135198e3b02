/** Labels, colours and timeline entries for the engine's values, shared by the inbox and the console. */
@NullMarked
package dev.fermata.server.internal.web.display;

import org.jspecify.annotations.NullMarked;
