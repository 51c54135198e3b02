package dev.fermata.server.internal.web.shown;

import dev.fermata.suspension.TimeoutBehavior;

/** Short texts about people, payloads and lengths of time. */
public final class Phrases {

    private Phrases() {}

    /** Completes "If nobody decides, …". */
    public static String onTimeout(TimeoutBehavior behavior) {
        return switch (behavior) {
            case ESCALATE -> "it goes to the next level";
            case AUTO_APPROVE -> "it is approved automatically";
            case AUTO_REJECT -> "it is rejected automatically";
            case FAIL -> "it expires";
            case BRANCH -> "it expires, and the process goes on without it";
        };
    }

    /** Ends a sentence which says that the deadline has passed. */
    public static String afterTimeout(TimeoutBehavior behavior) {
        return switch (behavior) {
            case ESCALATE -> ", so it went to the next level";
            case AUTO_APPROVE -> ", so it was approved automatically";
            case AUTO_REJECT -> ", so it was rejected automatically";
            case FAIL, BRANCH -> "";
        };
    }
}
