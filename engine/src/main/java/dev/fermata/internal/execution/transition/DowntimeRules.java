package dev.fermata.internal.execution.transition;

import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Range;
import dev.fermata.internal.event.data.EventData.SuspensionExtended;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.WorkingCalendar;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A timeout may approve only after the voters have had their full time, so downtime extends its deadline. */
final class DowntimeRules {
    private DowntimeRules() {}

    /**
     * Returns the suspension, with its deadline extended if it is due for automatic approval and has had downtime.
     */
    static SuspensionRow extend(ExecutionDraft draft, SuspensionRow suspension) {
        if (!suspension.isDueForApproval(draft.now) || draft.downtime.gaps().isEmpty()) {
            return suspension;
        }
        Optional<WorkingCalendar> calendar = suspension
                .readPolicy()
                .levels()
                .get(suspension.level())
                .expiry()
                .calendar();
        Instant from = Comparators.max(
                suspension.createdAt(), requireNonNullElse(suspension.ballot().downtimeFrom(), Instant.MIN));
        Instant planned = suspension.expiresAt();
        Duration lost = draft.downtime.gaps().stream()
                .map(gap -> length(
                        calendar,
                        Comparators.max(from, gap.lowerEndpoint()),
                        Comparators.min(planned, gap.upperEndpoint())))
                .reduce(Duration.ZERO, Duration::plus);
        if (lost.toMillis() == 0) {
            return suspension;
        }
        SuspensionRow extended = suspension.with(suspension
                .terms()
                .until(afterUptime(draft.downtime, calendar, planned, lost))
                .with(suspension.ballot().countingDowntimeFrom(draft.now)));
        draft.put(extended);
        record(draft, extended, planned, lost);
        return extended;
    }

    static void record(ExecutionDraft draft, SuspensionRow extended, Instant planned, Duration lost) {
        draft.record(new SuspensionExtended(planned, extended.expiresAt(), lost), extended, null);
    }

    /** The instant at which the uptime after {@code since} adds up to {@code time}. */
    private static Instant afterUptime(
            Downtime downtime, Optional<WorkingCalendar> calendar, Instant since, Duration time) {
        Instant from = since;
        Duration left = time;
        for (Range<Instant> gap : downtime.gaps()) {
            Duration before = length(calendar, from, gap.lowerEndpoint());
            if (before.compareTo(left) >= 0) {
                break;
            }
            left = left.minus(before);
            from = Comparators.max(from, gap.upperEndpoint());
        }
        Duration rest = Comparators.max(left, ofMillis(1));
        return calendar.map(working -> working.time(rest))
                .orElseGet(() -> Expiry.after(rest))
                .from(from);
    }

    private static Duration length(Optional<WorkingCalendar> calendar, Instant from, Instant until) {
        return from.isBefore(until)
                ? calendar.map(working -> working.timeBetween(from, until))
                        .orElseGet(() -> Duration.between(from, until))
                : Duration.ZERO;
    }
}
