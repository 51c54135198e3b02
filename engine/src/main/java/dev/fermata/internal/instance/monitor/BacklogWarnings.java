package dev.fermata.internal.instance.monitor;

import static java.util.stream.Collectors.joining;

import dev.fermata.internal.store.Storage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Health's warnings about what waits in the database, which are the same from every instance. */
public final class BacklogWarnings {
    private static final int MOST_NAMED = 10;
    private static final Duration FAILING_FOR = Duration.ofMinutes(1);

    /** Longer than the longest back-off, since new events can stay due for that long behind one that fails. */
    private static final Duration DUE_FOR = Duration.ofMinutes(6);

    private BacklogWarnings() {}

    /** Names the subscriptions and the sources of tracked messages that make no progress. */
    public static Map<String, String> ofQueues(Storage storage) {
        Map<String, String> warnings = new TreeMap<>();
        sentence(
                        "Events are failing or not being taken",
                        limit -> storage.outbox().behind(FAILING_FOR, DUE_FOR, limit),
                        " Repair or start each listener or destination, or unsubscribe it.")
                .ifPresent(warning -> warnings.put("subscriptions", warning));
        sentence(
                        "Tracked messages are not being taken",
                        limit -> storage.tracking().unclaimed(DUE_FOR, limit),
                        " Each needs a running instance with a binding of that name and tenant, or with that destination.")
                .ifPresent(warning -> warnings.put("messages", warning));
        return warnings;
    }

    /** A sentence with the first few of what {@code find} gives for a limit, and then the advice. Empty for none. */
    public static Optional<String> sentence(String what, IntFunction<List<?>> find, String advice) {
        List<?> found = find.apply(MOST_NAMED + 1);
        String names = found.stream().limit(MOST_NAMED).map(String::valueOf).collect(joining(", "));
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(what + ": " + names + (found.size() > MOST_NAMED ? " and more." : ".") + advice);
    }
}
