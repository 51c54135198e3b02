package dev.fermata.internal.store;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The rate limit, the back-off and the last error of the SMTP server. All instances share them, because the server's
 * limits apply to the account.
 */
public interface MailServerStore {
    /**
     * The answer to an instance that asks to send one mail.
     *
     * @param delay how long it is until the instance can get a permit; not positive if only a due mail is missing
     * @param failures how many pauses there have been since the server last accepted a mail
     * @param error what is wrong with the server or the settings, as long as any mail is waiting
     */
    record SendPermit(
            boolean granted,
            Duration delay,
            int failures,
            @Nullable String error) {}

    /**
     * Grants a permit if mail is due, there is no pause, and the last permit's interval is over.
     *
     * @param handover how much longer an instance waits if another had the last permit
     */
    SendPermit acquirePermit(UUID instance, Duration interval, Duration handover);

    /** Returns a permit under which nothing was sent to the server, so that it does not count against the rate. */
    void returnPermit(Duration interval);

    /** Grants no permit for this long, and marks the waiting mail with the error. */
    void pause(String error, Duration pause);

    /** Records an error that holds up no other mail. */
    void failing(String error);

    /** Clears the error and the count of failures. */
    void working();

    /** Ends a pause, and lets any instance have the next permit. */
    void resume();

    /** Lets any instance have the next permit without a handover, if this one had the last. */
    void release(UUID instance);
}
