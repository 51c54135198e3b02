package dev.fermata.server.internal.http;

import static dev.fermata.error.Localizable.text;

import dev.fermata.internal.text.EnumNames;

/** What a server can run out of. */
public enum Limit {
    PROBES,
    DECISIONS,
    READS,
    WRITES,
    BODIES,
    LONG_POLLS,
    EXPORTS,
    SLOW_READERS,
    IDLE_CONNECTIONS;

    /** The part of a limit that one caller may use. */
    static long shareOf(long total) {
        return total * 3 / 4;
    }

    ProblemException reached(boolean byOneCaller) {
        return byOneCaller
                ? new ProblemException(Problem.TOO_MANY_REQUESTS, text("http.callerLimit." + EnumNames.of(this)))
                : new ProblemException(Problem.OVERLOADED, text("http.serverLimit." + EnumNames.of(this)));
    }
}
