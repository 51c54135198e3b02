package dev.fermata.server.internal.web.console;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.error.Localizable;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.Page;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Schedules, with their next slots and their runs. */
public final class SchedulePages {
    private static final String PATH = "/console/schedules";
    private static final int NEXT_SLOTS = 5;

    public record Detail(Schedule schedule, List<Instant> slots, Page<Run> runs) {}

    private enum IntervalUnit {
        DAY(86_400_000),
        HOUR(3_600_000),
        MINUTE(60_000),
        SECOND(1_000),
        MILLISECOND(1);

        final long millis;

        IntervalUnit(long millis) {
            this.millis = millis;
        }
    }

    private SchedulePages() {}

    static void addTo(PageRouter router) {
        router.get(
                ADMIN,
                PATH,
                call -> call.render(
                        "console/schedules", call.tenant().schedules().list(call.page())));
        router.get(ADMIN, PATH + "/{name}", SchedulePages::show);
        router.post(
                ADMIN,
                PATH + "/{name}/pause",
                call -> change(call, (schedules, name) -> {
                    schedules.pause(name, call.actor());
                    return text("console.schedule.paused");
                }));
        router.post(
                ADMIN,
                PATH + "/{name}/resume",
                call -> change(call, (schedules, name) -> {
                    schedules.resume(name);
                    return text("console.schedule.resumed");
                }));
        router.post(
                ADMIN,
                PATH + "/{name}/run-now",
                call -> change(
                        call,
                        (schedules, name) -> text("console.schedule.runAdded."
                                + EnumNames.of(schedules.runNow(name).status()))));
    }

    public static String path(String name) {
        return PATH + "/" + Format.inUrl(name);
    }

    /** An interval is given in the largest unit that divides it exactly. */
    public static Localizable describe(Timetable timetable) {
        if (timetable.interval().isEmpty()) {
            return text("console.timetable.cron", timetable.cron().orElseThrow(), timetable.zone());
        }
        long millis = timetable.interval().get().toMillis();
        IntervalUnit unit = Stream.of(IntervalUnit.values())
                .filter(candidate -> millis % candidate.millis == 0)
                .findFirst()
                .orElseThrow();
        return text("console.timetable.every." + EnumNames.of(unit), millis / unit.millis, timetable.zone());
    }

    private static Reply show(PageCall call) {
        Schedules schedules = call.tenant().schedules();
        String name = call.pathPart("name");
        return call.render(
                "console/schedule",
                new Detail(
                        schedules.get(name), schedules.preview(name, NEXT_SLOTS), schedules.runs(name, call.page())));
    }

    private static Reply change(PageCall call, BiFunction<Schedules, String, Localizable> action) {
        String name = call.pathPart("name");
        return call.redirect(
                path(name), Banner.success(action.apply(call.tenant().schedules(), name)));
    }
}
