package dev.fermata.internal.addon.mail;

import java.time.Duration;

/**
 * The mail server's limits on connections and on the rate.
 *
 * @param interval the least time from the start of one mail to that of the next
 */
public record SendLimits(int connections, Duration interval) {
    /**
     * Microsoft 365 allows a mailbox 3 connections and 30 messages a minute. One is spare for a handover between
     * instances.
     */
    public static final SendLimits STANDARD = new SendLimits(2, intervalFor(30));

    /** For a transport that needs no server. */
    public static final SendLimits NONE = new SendLimits(2, Duration.ZERO);

    /** Leaves two seconds spare, because the server counts a mail when it arrives, which is later for some. */
    public static Duration intervalFor(int messagesPerMinute) {
        return Duration.ofSeconds(62).dividedBy(messagesPerMinute);
    }
}
