/** Notifies people by mail of what waits for them, and of how their requests have ended. */
@NullMarked
package dev.fermata.server.internal.mail;

import org.jspecify.annotations.NullMarked;
