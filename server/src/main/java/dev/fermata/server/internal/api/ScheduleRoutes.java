package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.required;

import com.google.common.net.UrlEscapers;
import dev.fermata.execution.Started;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.Times;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.Schedules;
import dev.fermata.schedule.Timetable;
import dev.fermata.server.internal.http.Query;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import io.javalin.http.HandlerType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets admins create and control schedules. */
final class ScheduleRoutes {
    private static final int PREVIEW_SLOTS = 10;

    private record Range(@Nullable Instant from, @Nullable Instant to) {}

    private record SlotsView(List<Instant> slots) {}

    private ScheduleRoutes() {}

    static void addTo(Router router) {
        router.describedIn("schedules.yaml");
        router.post("/schedules", ScheduleRoutes::create);
        router.get(
                "/schedules?limit&cursor",
                request -> Reply.ok(schedules(request).list(request.query().page())));
        router.get("/schedules/{name}", request -> Reply.ok(schedules(request).get(name(request))));
        router.add(HandlerType.DELETE, "/schedules/{name}", ScheduleRoutes::delete);
        router.get(
                "/schedules/{name}/preview?count",
                request -> Reply.ok(new SlotsView(schedules(request).preview(name(request), count(request)))));
        router.get(
                "/schedules/{name}/runs?limit&cursor",
                request -> Reply.ok(
                        schedules(request).runs(name(request), request.query().page())));
        router.post(
                "/schedules/{name}/pause",
                request -> Reply.ok(withoutBody(request).pause(name(request), request.actor())));
        router.post(
                "/schedules/{name}/resume",
                request -> Reply.ok(withoutBody(request).resume(name(request))));
        router.post("/schedules/{name}/run-now", ScheduleRoutes::runNow);
        router.post("/schedules/{name}/backfill", ScheduleRoutes::backfill);
        router.get("/timetable/preview?cron&every&alignedTo&zone&count", ScheduleRoutes::previewTimetable);
    }

    private static Reply runNow(Request request) {
        Schedules schedules = withoutBody(request);
        String name = name(request);
        return Reply.ok(
                request.withKey(null, key -> key == null ? schedules.runNow(name) : schedules.runNow(name, key)));
    }

    private static Reply create(Request request) {
        Started<Schedule> created =
                schedules(request).create(request.body(ScheduleBody.class).toSpec(request.actor()));
        Schedule schedule = created.value();
        return Reply.createdIf(
                created.isNew(),
                "/schedules/" + UrlEscapers.urlPathSegmentEscaper().escape(schedule.name()),
                schedule);
    }

    private static Reply delete(Request request) {
        Schedules schedules = withoutBody(request);
        Schedule last = schedules.get(name(request));
        schedules.delete(last.name());
        return Reply.ok(last);
    }

    private static Reply backfill(Request request) {
        Schedules schedules = schedules(request);
        Range range = request.body(Range.class);
        return Reply.ok(new SlotsView(
                schedules.backfill(name(request), required("from", range.from()), required("to", range.to()))));
    }

    private static Reply previewTimetable(Request request) {
        Schedules schedules = schedules(request);
        Query query = request.query();
        Timetable timetable = Timetables.of(
                query.text("cron").orElse(null),
                query.value("every", Times::duration).orElse(null),
                query.value("alignedTo", Times::instant).orElse(null),
                query.text("zone").orElse(null));
        return Reply.ok(new SlotsView(schedules.preview(timetable, count(request))));
    }

    /** Every route goes through here, so none can skip the role check. */
    private static Schedules schedules(Request request) {
        request.requireRole(Role.ADMIN, actor -> text("rest.denied.schedules", actor));
        return request.tenant().schedules();
    }

    private static Schedules withoutBody(Request request) {
        Schedules schedules = schedules(request);
        request.requireEmptyBody();
        return schedules;
    }

    private static String name(Request request) {
        return request.pathPart("name");
    }

    private static int count(Request request) {
        return request.query().number("count").orElse(PREVIEW_SLOTS);
    }
}
