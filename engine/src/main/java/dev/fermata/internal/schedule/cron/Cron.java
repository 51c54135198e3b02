package dev.fermata.internal.schedule.cron;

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
 * <p>The pattern only matches local times; what they mean when the clocks change is settled here. An expression that
 * fires in every hour follows the clock, through a repeated hour twice. Any other fires once for each local time: a
 * skipped time fires as much later as the clocks jumped, and a repeated time fires the first time round.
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
            throw new InvalidInputException("The cron expression " + Text.quote(expression) + " never fires.");
        }
        return cron;
    }

    private static CronPattern read(String expression) {
        try {
            return CronPattern.parse(expression);
        } catch (IllegalArgumentException | InvalidInputException e) {
            throw new InvalidInputException("The cron expression " + Text.quote(expression) + " is not valid: "
                    + Text.fit(String.valueOf(e.getMessage()), 200));
        }
    }

    /** The first time that it fires after the given one. */
    public Optional<Instant> after(Instant instant) {
        return pattern.hasEveryHour() ? byTheClock(instant) : oncePerLocalTime(instant);
    }

    private Optional<Instant> byTheClock(Instant instant) {
        ZoneRules rules = zone.getRules();
        Instant from = instant;
        Instant searchedFrom = instant;
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            Optional<Instant> next =
                    pattern.after(LocalDateTime.ofInstant(searchedFrom, offset)).map(local -> local.toInstant(offset));
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (next.isEmpty() || change == null || next.get().isBefore(change.getInstant())) {
                return next;
            }
            from = change.getInstant();
            searchedFrom = from.minusSeconds(1);
        }
    }

    private Optional<Instant> oncePerLocalTime(Instant instant) {
        // Just after the clocks went forward, a skipped local time can still lie ahead.
        ZoneOffsetTransition change = zone.getRules().previousTransition(instant.plusNanos(1));
        boolean justJumped = change != null
                && change.isGap()
                && instant.isBefore(change.getInstant().plus(change.getDuration()));
        Optional<Instant> skipped = justJumped
                ? firstAfter(
                        LocalDateTime.ofInstant(instant, requireNonNull(change).getOffsetBefore()), instant)
                : Optional.empty();
        return earlier(skipped, firstAfter(LocalDateTime.ofInstant(instant, zone), instant));
    }

    private Optional<Instant> firstAfter(LocalDateTime from, Instant instant) {
        Optional<LocalDateTime> local = pattern.after(from);
        while (local.isPresent() && !local.get().atZone(zone).toInstant().isAfter(instant)) {
            local = pattern.after(local.get());
        }
        Optional<Instant> first = local.map(time -> time.atZone(zone).toInstant());
        // A skipped time is put off, so one that follows the gap may overtake it.
        return local.map(zone.getRules()::getTransition)
                .filter(ZoneOffsetTransition::isGap)
                .map(gap -> earlier(first, firstAfter(gap.getDateTimeAfter().minusSeconds(1), instant)))
                .orElse(first);
    }

    private static Optional<Instant> earlier(Optional<Instant> one, Optional<Instant> other) {
        return Stream.concat(one.stream(), other.stream()).min(Comparator.naturalOrder());
    }
}
