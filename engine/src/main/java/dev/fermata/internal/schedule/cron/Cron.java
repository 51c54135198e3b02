package dev.fermata.internal.schedule.cron;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A cron expression in a time zone.
 *
 * <p>{@link CronPattern} matches local times, and this class decides what they mean when the zone's offset changes. An
 * expression that fires in every hour follows the wall clock, so it runs through a repeated hour twice. Any other fires
 * once for each local time: a time in a gap is shifted by the gap's length, and a repeated time fires at its first
 * occurrence.
 *
 * <p>Quartz's {@code CronExpression} cannot do the matching. As of 2.5.2 it drops a time in a gap and the first of two
 * repeated hours, skips times of day on a {@code W} day, ignores a step after a name ({@code MON-FRI/2}) and trailing
 * characters ({@code 9x}), and refuses an expression that restricts both day fields.
 */
public final class Cron {
    private final CronPattern pattern;
    private final ZoneId zone;

    private Cron(CronPattern pattern, ZoneId zone) {
        this.pattern = pattern;
        this.zone = zone;
    }

    /** Reads five Unix fields, a nickname such as {@code @daily}, or the six or seven fields of Spring and Quartz. */
    public static Cron parse(String expression, ZoneId zone) {
        Cron cron = new Cron(read(Checks.key("cron", expression)), requireNonNull(zone, "zone"));
        if (cron.after(Instant.EPOCH).isEmpty()) {
            throw new InvalidInputException(text("cron.neverFires", Text.quote(expression)));
        }
        return cron;
    }

    private static CronPattern read(String expression) {
        try {
            return CronPattern.parse(expression);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(text("cron.invalid", Text.quote(expression), e.localizable()));
        }
    }

    /** The first time that it fires after the given one. */
    public Optional<Instant> after(Instant instant) {
        return pattern.hasEveryHour() ? byWallClock(instant) : oncePerLocalTime(instant);
    }

    private Optional<Instant> byWallClock(Instant instant) {
        ZoneRules rules = zone.getRules();
        Instant from = instant;
        Instant searchedFrom = instant;
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            Optional<Instant> next =
                    pattern.after(LocalDateTime.ofInstant(searchedFrom, offset)).map(local -> local.toInstant(offset));
            ZoneOffsetTransition transition = rules.nextTransition(from);
            if (next.isEmpty() || transition == null || next.get().isBefore(transition.getInstant())) {
                return next;
            }
            from = transition.getInstant();
            searchedFrom = from.minusSeconds(1);
        }
    }

    private Optional<Instant> oncePerLocalTime(Instant instant) {
        // Just after a gap, a local time that was shifted out of it can still lie ahead.
        ZoneOffsetTransition transition = zone.getRules().previousTransition(instant.plusNanos(1));
        boolean justAfterGap = transition != null
                && transition.isGap()
                && instant.isBefore(transition.getInstant().plus(transition.getDuration()));
        Optional<Instant> skipped = justAfterGap
                ? firstAfter(
                        LocalDateTime.ofInstant(
                                instant, requireNonNull(transition).getOffsetBefore()),
                        instant)
                : Optional.empty();
        return earlier(skipped, firstAfter(LocalDateTime.ofInstant(instant, zone), instant));
    }

    private Optional<Instant> firstAfter(LocalDateTime from, Instant instant) {
        Optional<LocalDateTime> local = pattern.after(from);
        while (local.isPresent() && !local.get().atZone(zone).toInstant().isAfter(instant)) {
            local = pattern.after(local.get());
        }
        Optional<Instant> first = local.map(time -> time.atZone(zone).toInstant());
        // A time in a gap is shifted, so a later local time may fire before it.
        return local.map(zone.getRules()::getTransition)
                .filter(ZoneOffsetTransition::isGap)
                .map(gap -> earlier(first, firstAfter(gap.getDateTimeAfter().minusSeconds(1), instant)))
                .orElse(first);
    }

    private static Optional<Instant> earlier(Optional<Instant> one, Optional<Instant> other) {
        return Stream.concat(one.stream(), other.stream()).min(Comparator.naturalOrder());
    }
}
