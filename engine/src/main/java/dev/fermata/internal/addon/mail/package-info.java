/**
 * The engine's half of mail: it stores, paces and retries. An add-on supplies the {@link
 * dev.fermata.internal.addon.mail.Mailer} that writes and sends.
 */
@NullMarked
package dev.fermata.internal.addon.mail;

import org.jspecify.annotations.NullMarked;
