package dev.fermata.internal.schedule.timetable;

import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a schedule does.
 *
 * @param start a {@link StoredStart} as JSON, or null if the schedule is declared in code
 */
public record ScheduleRules(
        Recurrence timetable,
        MissedSlots missedSlots,
        int catchUpLimit,
        Overlap overlap,
        String workflow,
        @Nullable String start) {

    public static ScheduleRules of(ScheduleDefinition spec, @Nullable StoredStart start) {
        return new ScheduleRules(
                Recurrence.of(spec.timetable()),
                spec.missedSlots(),
                spec.catchUpLimit(),
                spec.overlap(),
                spec.workflow(),
                start == null ? null : JsonBinding.write(start));
    }

    public Optional<StoredStart> storedStart() {
        return Optional.ofNullable(start).map(json -> JsonBinding.read(json, StoredStart.class));
    }

    /** Whether the rules are equal, apart from the caller and the formatting of the input's JSON. */
    public boolean sameAs(ScheduleRules other) {
        return withDigest().equals(other.withDigest());
    }

    private ScheduleRules withDigest() {
        return new ScheduleRules(
                timetable,
                missedSlots,
                catchUpLimit,
                overlap,
                workflow,
                storedStart()
                        .map(stored -> JsonText.digest(stored.input().toString()))
                        .orElse(null));
    }
}
