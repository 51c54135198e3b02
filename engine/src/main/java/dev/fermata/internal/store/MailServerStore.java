package dev.fermata.internal.store;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rate limit, the back-off and the last error of the SMTP server, which all nodes share. */
public interface MailServerStore {
    /**
     * The answer to a node that asks to send one mail.
     *
     * @param delay how long it is until the node could have had the turn; not positive if no mail is due
     * @param failures the pauses since the server last took a mail
     * @param error what is wrong with the server or the settings, while any mail waits
     */
    record SendPermit(
            boolean granted,
            Duration delay,
            int failures,
            @Nullable String error) {}

    /**
     * Grants a turn if mail is due, there is no pause, and the last turn's interval is over.
     *
     * @param handover how much longer a node waits if another had the last turn
     */
    SendPermit takeTurn(UUID node, Duration interval, Duration handover);

    /** Gives back a turn in which nothing was offered to the server. */
    void returnTurn(Duration interval);

    /** Grants no turn for this long, and marks the mail that waits with the error. */
    void pause(String error, Duration pause);

    /** Records an error that holds up no other mail. */
    void failing(String error);

    /** Forgets the error and the failures. */
    void working();

    /** Ends a pause, and lets any node have the next turn. */
    void resume();

    /** Lets any node have the next turn, if this one had the last. */
    void release(UUID node);
}
