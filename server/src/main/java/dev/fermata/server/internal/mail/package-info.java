/** Tells people by mail what waits for them, and how their requests have ended. */
@NullMarked
package dev.fermata.server.internal.mail;

import org.jspecify.annotations.NullMarked;
