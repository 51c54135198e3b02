package dev.fermata.server.internal.mail;

import org.jspecify.annotations.Nullable;

/**
 * Why someone gets a mail. It is stored until the mail is sent.
 *
 * @param actor who caused it
 * @param comment what they said about it
 */
record MailReason(
        Kind kind, @Nullable String actor, @Nullable String comment) {
    enum Kind {
        ASKED,
        REMINDED,
        DELEGATED,
        REASSIGNED,
        /** An edit, or a move to a new version, has changed the request and voided their vote. */
        EDITED,
        /** Their own request has an outcome. Every other kind asks them to act. */
        ENDED
    }
}
