package dev.fermata.internal.schedule;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.text.Checks;
import java.util.LinkedHashMap;
import java.util.Map;

/** The schedules that one node declares in code. */
public record DeclaredSchedules(Map<ScheduleRow.Key, ScheduleDefinition> specs) {
    public static final DeclaredSchedules NONE = new DeclaredSchedules(Map.of());

    public DeclaredSchedules with(String tenant, ScheduleDefinition spec) {
        ScheduleRow.Key key = new ScheduleRow.Key(Checks.key("tenant", tenant), spec.name());
        Map<ScheduleRow.Key, ScheduleDefinition> more = new LinkedHashMap<>(specs);
        if (more.putIfAbsent(key, spec) != null) {
            throw new InvalidInputException("The schedule " + key + " is declared twice.");
        }
        return new DeclaredSchedules(more);
    }
}
