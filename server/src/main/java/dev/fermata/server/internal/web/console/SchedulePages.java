package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.Page;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.shown.Phrases;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;

/** Schedules, with their next slots and their runs. */
public final class SchedulePages {
    private static final String PATH = "/console/schedules";
    private static final int NEXT_SLOTS = 5;

    public record Detail(Schedule schedule, List<Instant> slots, Page<Run> runs) {}

    private SchedulePages() {}

    static void addTo(PageRouter router) {
        router.get(
                ADMIN,
                PATH,
                context -> context.render(
                        "console/schedules", context.tenant().schedules().list(context.page())));
        router.get(ADMIN, PATH + "/{name}", SchedulePages::show);
        router.post(
                ADMIN,
                PATH + "/{name}/pause",
                context -> change(context, (schedules, name) -> {
                    schedules.pause(name, context.actor());
                    return "The schedule is paused.";
                }));
        router.post(
                ADMIN,
                PATH + "/{name}/resume",
                context -> change(context, (schedules, name) -> {
                    schedules.resume(name);
                    return "The schedule goes on with its next slot.";
                }));
        router.post(
                ADMIN,
                PATH + "/{name}/run-now",
                context -> change(
                        context,
                        (schedules, name) -> "A run was added, and is "
                                + EnumNames.of(schedules.runNow(name).status()) + "."));
    }

    public static String path(String name) {
        return PATH + "/" + Format.inUrl(name);
    }

    public static String describe(Timetable timetable) {
        return timetable
                        .interval()
                        .map(interval -> "Every " + Phrases.duration(interval))
                        .or(timetable::cron)
                        .orElse("")
                + " (" + timetable.zone() + ")";
    }

    private static Reply show(PageRequestContext context) {
        Schedules schedules = context.tenant().schedules();
        String name = context.pathPart("name");
        return context.render(
                "console/schedule",
                new Detail(
                        schedules.get(name),
                        schedules.preview(name, NEXT_SLOTS),
                        schedules.runs(name, context.page())));
    }

    private static Reply change(PageRequestContext context, BiFunction<Schedules, String, String> action) {
        String name = context.pathPart("name");
        return context.redirect(
                path(name), Banner.done(action.apply(context.tenant().schedules(), name)));
    }
}
