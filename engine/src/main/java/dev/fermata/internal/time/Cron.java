package dev.fermata.internal.time;

import static java.util.Objects.requireNonNull;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A cron expression in a time zone.
 *
 * <p>The library only matches local times; what they mean when the clocks change is settled here. An expression that
 * fires in every hour follows the clock, through a repeated hour twice. Any other fires once for each local time: a
 * skipped time fires as much later as the clocks jumped, and a repeated time fires the first time round.
 */
public final class Cron {
    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");
    private static final Set<String> EVERY_HOUR = Set.of("*", "*/1", "0/1", "0-23");
    private static final int UNIX_FIELDS = 5;

    private final ExecutionTime times;
    private final ZoneId zone;
    private final boolean firesEveryHour;

    private Cron(ExecutionTime times, ZoneId zone, boolean firesEveryHour) {
        this.times = times;
        this.zone = zone;
        this.firesEveryHour = firesEveryHour;
    }

    /** Reads five Unix fields, a nickname such as {@code @daily}, or Quartz's six or seven fields. */
    public static Cron parse(String expression, ZoneId zone) {
        String text = Checks.key("cron", expression).strip();
        text = NICKNAMES.getOrDefault(text.toLowerCase(Locale.ROOT), text);
        String[] fields = text.split("\\s+", -1);
        boolean unix = fields.length <= UNIX_FIELDS;
        try {
            CronParser parser =
                    new CronParser(CronDefinitionBuilder.instanceDefinitionFor(unix ? CronType.UNIX : CronType.QUARTZ));
            ExecutionTime times = ExecutionTime.forCron(parser.parse(String.join(" ", fields)));
            Cron cron = new Cron(times, requireNonNull(zone, "zone"), EVERY_HOUR.contains(fields[unix ? 1 : 2]));
            if (cron.after(Instant.EPOCH).isEmpty()) {
                throw new InvalidInputException("The cron expression " + Text.quote(expression) + " never fires.");
            }
            return cron;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new InvalidInputException("The cron expression " + Text.quote(expression) + " is not valid: "
                    + Text.fit(String.valueOf(e.getMessage()), 200));
        }
    }

    /** The first time that it fires after the given one. */
    public Optional<Instant> after(Instant instant) {
        return firesEveryHour ? byTheClock(instant) : oncePerLocalTime(instant);
    }

    private Optional<Instant> byTheClock(Instant instant) {
        ZoneRules rules = zone.getRules();
        Instant from = instant;
        Instant searchedFrom = instant;
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            Optional<Instant> next =
                    localAfter(LocalDateTime.ofInstant(searchedFrom, offset)).map(local -> local.toInstant(offset));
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
        return Stream.of(skipped, firstAfter(LocalDateTime.ofInstant(instant, zone), instant))
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder());
    }

    private Optional<Instant> firstAfter(LocalDateTime from, Instant instant) {
        Optional<LocalDateTime> local = localAfter(from);
        while (local.isPresent() && !local.get().atZone(zone).toInstant().isAfter(instant)) {
            local = localAfter(local.get());
        }
        return local.map(time -> time.atZone(zone).toInstant());
    }

    private Optional<LocalDateTime> localAfter(LocalDateTime local) {
        return times.nextExecution(local.truncatedTo(ChronoUnit.SECONDS).atZone(ZoneOffset.UTC))
                .map(ZonedDateTime::toLocalDateTime);
    }
}
