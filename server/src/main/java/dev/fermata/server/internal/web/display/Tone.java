package dev.fermata.server.internal.web.display;

import dev.fermata.internal.text.EnumNames;

/** The colour of a status. Each is a class in the stylesheet. */
public enum Tone {
    GOOD,
    WARN,
    BAD,
    BUSY,
    PLAIN;

    /** Statuses with the same name get the same colour, whichever enum they belong to. */
    public static Tone of(Enum<?> status) {
        return switch (status.name()) {
            case "COMPLETED", "APPROVED", "DONE", "ACTIVE", "STARTED", "SIGNALLED" -> GOOD;
            case "SUSPENDED", "RETURNED", "HELD", "SKIPPED" -> WARN;
            case "FAILED", "STALLED", "REJECTED", "PARKED" -> BAD;
            case "RUNNING", "WAITING", "PENDING", "QUEUED", "UPCOMING" -> BUSY;
            default -> PLAIN;
        };
    }

    public String css() {
        return EnumNames.of(this);
    }
}
