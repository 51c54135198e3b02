package dev.fermata.samples.access;

import java.util.regex.Pattern;

/** Everything that an engineer enters. Whose access it is, and who approves it, are not theirs to fill in. */
public record AccessRequest(String system, int minutes, String reason) {
    private static final Pattern SYSTEM = Pattern.compile("[a-z0-9-]{1,40}");
    private static final int MOST_MINUTES = 480;
    private static final int LONGEST_REASON = 500;

    public AccessRequest {
        if (system == null || !SYSTEM.matcher(system).matches()) {
            throw new IllegalArgumentException("system must be 1 to 40 lower-case letters, digits or hyphens.");
        }
        if (minutes < 1 || minutes > MOST_MINUTES) {
            throw new IllegalArgumentException("minutes must be from 1 to " + MOST_MINUTES + ".");
        }
        if (reason == null || reason.isBlank() || reason.length() > LONGEST_REASON) {
            throw new IllegalArgumentException("reason must have 1 to " + LONGEST_REASON + " characters.");
        }
    }
}
