package dev.fermata.server.internal.api;

import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record ScheduleView(
        String name,
        String workflow,
        Json input,
        @Nullable String cron,
        @Nullable Duration every,
        @Nullable Instant alignedTo,
        String zone,
        String missedSlots,
        int catchUpLimit,
        String overlap,
        boolean declared,
        boolean paused,
        @Nullable String pausedBy,
        @Nullable Instant nextSlot,
        boolean overdue,
        int queuedRuns,
        @Nullable UUID lastExecutionId,
        @Nullable String error) {

    static ScheduleView of(Schedule schedule) {
        Timetable timetable = schedule.timetable();
        return new ScheduleView(
                schedule.name(),
                schedule.workflow(),
                schedule.input().orElse(Json.NULL),
                timetable.cron().orElse(null),
                timetable.interval().orElse(null),
                timetable.alignedTo().orElse(null),
                timetable.zone(),
                EnumNames.of(schedule.missedSlots()),
                schedule.catchUpLimit(),
                EnumNames.of(schedule.overlap()),
                schedule.isDeclared(),
                schedule.isPaused(),
                schedule.pausedBy().orElse(null),
                schedule.nextSlot().orElse(null),
                schedule.isOverdue(),
                schedule.queuedRuns(),
                schedule.lastExecutionId().orElse(null),
                schedule.error().orElse(null));
    }
}
