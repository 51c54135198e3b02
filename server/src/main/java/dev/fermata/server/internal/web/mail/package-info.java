/** The page behind a mail link, and the demo's mailbox. */
@NullMarked
package dev.fermata.server.internal.web.mail;

import org.jspecify.annotations.NullMarked;
