package dev.fermata.workflow;

import static dev.fermata.error.Localizable.text;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** How often a step is tried, and how long the pauses are. A pause holds no thread. Immutable. */
public final class RetryPolicy {
    private static final RetryPolicy STANDARD = new RetryPolicy(5, ofSeconds(1), ofMinutes(5), 0.2, List.of());

    private final int attempts;
    private final Duration firstDelay;
    private final Duration longestDelay;
    private final double jitter;
    private final List<Class<? extends Throwable>> nonRetryable;

    private RetryPolicy(
            int attempts,
            Duration firstDelay,
            Duration longestDelay,
            double jitter,
            List<Class<? extends Throwable>> nonRetryable) {
        this.attempts = attempts;
        this.firstDelay = firstDelay;
        this.longestDelay = longestDelay;
        this.jitter = jitter;
        this.nonRetryable = nonRetryable;
    }

    /** Five attempts, with pauses that double from one second up to five minutes, give or take 20%. */
    public static RetryPolicy standard() {
        return STANDARD;
    }

    /** The standard policy with this many attempts in all, from 1 to 10,000. */
    public static RetryPolicy attempts(int attempts) {
        return new RetryPolicy(
                Checks.range("attempts", attempts, 1, 10_000),
                STANDARD.firstDelay,
                STANDARD.longestDelay,
                STANDARD.jitter,
                List.of());
    }

    /** Pauses that double from the first up to the longest. Give the same twice for a fixed pause. */
    public RetryPolicy withBackoff(Duration first, Duration longest) {
        if (Checks.duration(text("definition.subject.firstPause"), first)
                        .compareTo(Checks.duration(text("definition.subject.longestPause"), longest))
                > 0) {
            throw new InvalidInputException(text("definition.backoffOrder", first, longest));
        }
        return new RetryPolicy(attempts, first, longest, jitter, nonRetryable);
    }

    /** Varies each pause at random by up to this share, from 0 to 1, so that steps that failed together spread out. */
    public RetryPolicy withJitter(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InvalidInputException(text("definition.jitter", share));
        }
        return new RetryPolicy(attempts, firstDelay, longestDelay, share, nonRetryable);
    }

    /** Also treats this type and its subtypes like a {@link NonRetryableException}. */
    public RetryPolicy withNonRetryable(Class<? extends Throwable> type) {
        List<Class<? extends Throwable>> more = new ArrayList<>(nonRetryable);
        more.add(type);
        return new RetryPolicy(attempts, firstDelay, longestDelay, jitter, List.copyOf(more));
    }

    public int maxAttempts() {
        return attempts;
    }

    /** Whether a step that threw this may be tried again, if it has attempts left. */
    public boolean isRetryable(Throwable failure) {
        return !(failure instanceof NonRetryableException)
                && nonRetryable.stream().noneMatch(type -> type.isInstance(failure));
    }

    /** The pause after the given attempt has failed, counting from 1. Jitter makes each answer different. */
    public Duration delayAfter(int attempt) {
        double millis = Math.min(firstDelay.toMillis() * Math.pow(2, attempt - 1), (double) longestDelay.toMillis());
        double spread = jitter * ThreadLocalRandom.current().nextDouble(-1, 1);
        return Duration.ofMillis(Math.round(millis * (1 + spread)));
    }
}
