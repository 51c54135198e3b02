package dev.fermata.internal.schedule;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.internal.schedule.timetable.ScheduleRow;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.util.LinkedHashMap;
import java.util.Map;

/** The schedules that one instance declares in code. */
public record DeclaredSchedules(Map<ScheduleRow.Key, ScheduleDefinition> specs) {
    public static final DeclaredSchedules NONE = new DeclaredSchedules(Map.of());

    public DeclaredSchedules with(String tenant, ScheduleDefinition spec) {
        ScheduleRow.Key key = new ScheduleRow.Key(Checks.key("tenant", tenant), spec.name());
        Map<ScheduleRow.Key, ScheduleDefinition> more = new LinkedHashMap<>(specs);
        if (more.putIfAbsent(key, spec) != null) {
            throw new InvalidInputException(text("schedule.declaredTwice", Text.quote(key.name()), Text.quote(tenant)));
        }
        return new DeclaredSchedules(more);
    }
}
