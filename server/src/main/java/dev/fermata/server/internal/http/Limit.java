package dev.fermata.server.internal.http;

/** What a server can run out of. */
public enum Limit {
    PROBES("probes"),
    DECISIONS("decisions"),
    READS("reads"),
    WRITES("writes"),
    BODIES("large bodies"),
    LONG_POLLS("long polls"),
    EXPORTS("exports"),
    SLOW_READERS("unread answers"),
    IDLE_CONNECTIONS("idle connections");

    private final String things;

    Limit(String things) {
        this.things = things;
    }

    /** What one caller may have of a limit. */
    static long shareOf(long whole) {
        return whole * 3 / 4;
    }

    Reply reached(boolean byOneCaller) {
        return byOneCaller
                ? Problem.TOO_MANY_REQUESTS.reply("You have too many " + things
                        + " under way, so nothing was done. Try again when some have ended.")
                : Problem.OVERLOADED.reply("The server has too many " + things
                        + " under way, so nothing was done. Try again in a moment.");
    }
}
