package dev.fermata.server.internal.web.console;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.addon.shared.FailedMail;
import dev.fermata.internal.addon.shared.FailingSubscription;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.schedule.Schedule;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SweepResult;
import dev.fermata.version.WorkflowVersion;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What needs attention, and the workflow versions. */
public final class OverviewPages {
    private static final int MAX_ITEMS = 20;

    /** The first items of a list, and whether there are more. */
    public record Excerpt<T>(List<T> items, boolean hasMore) {
        static <T> Excerpt<T> of(Page<T> page, Predicate<T> test) {
            List<T> found = page.items().stream().filter(test).toList();
            return new Excerpt<>(
                    found.stream().limit(MAX_ITEMS).toList(),
                    found.size() > MAX_ITEMS
                            || (page.next().isPresent()
                                    && found.size() == page.items().size()));
        }

        static <T> Excerpt<T> of(List<T> found) {
            return new Excerpt<>(found.stream().limit(MAX_ITEMS).toList(), found.size() > MAX_ITEMS);
        }

        public String count() {
            return items.size() + (hasMore ? "+" : "");
        }
    }

    public record Overview(
            Excerpt<Execution> stalled,
            Excerpt<Suspension> overdue,
            Excerpt<TrackedMessage> parked,
            Excerpt<Schedule> schedules,
            Excerpt<WorkflowVersion> stranded,
            Excerpt<FailedMail> mail,
            Excerpt<FailingSubscription> subscriptions) {
        public boolean isEmpty() {
            return Stream.of(stalled, overdue, parked, schedules, stranded, mail, subscriptions)
                    .allMatch(excerpt -> excerpt.items().isEmpty());
        }
    }

    private OverviewPages() {}

    static void addTo(PageRouter router, VersionCache versionCache) {
        router.get(ADMIN, "/console", call -> call.render("console/overview", overview(call, versionCache)));
        router.get(ADMIN, "/console/workflows", call -> call.render("console/workflows", versionCache.versions(call)));
        router.post(ADMIN, "/console/sweep", OverviewPages::sweep);
        router.post(ADMIN, "/console/mail/resend", OverviewPages::resendMail);
    }

    private static Overview overview(PageCall call, VersionCache versionCache) {
        Tenant tenant = call.tenant();
        PageRequest first = PageRequest.first(MAX_ITEMS);
        Instance instance = call.site().instance();
        Instant now = instance.now();
        return new Overview(
                Excerpt.of(
                        tenant.executions().list(ExecutionQuery.all().withStatus(ExecutionStatus.STALLED), first),
                        any -> true),
                Excerpt.of(
                        tenant.suspensions().list(SuspensionQuery.pending(), first),
                        pending -> pending.expiresAt().isBefore(now)
                                || pending.sweepError().isPresent()),
                Excerpt.of(tenant.messages().list(MessageQuery.parked(), first), any -> true),
                Excerpt.of(
                        tenant.schedules().list(PageRequest.first(Limits.PAGE_ITEMS)),
                        schedule -> schedule.isOverdue() || schedule.error().isPresent()),
                new Excerpt<>(
                        versionCache.versions(call).stream()
                                .filter(WorkflowVersion::isStranded)
                                .toList(),
                        false),
                Excerpt.of(instance.failedMail(tenant.name(), first), any -> true),
                Excerpt.of(instance.failingSubscriptions(tenant.name())));
    }

    private static Reply resendMail(PageCall call) {
        int count = call.site().instance().resendMail(call.tenant().name(), null, null);
        return call.redirect(
                "/console",
                count == 0
                        ? Banner.problem(text("console.overview.noDroppedMail"))
                        : Banner.success(text("console.overview.mailResent", count)));
    }

    private static Reply sweep(PageCall call) {
        SweepResult result = call.tenant().suspensions().sweep();

        return call.redirect(
                "/console",
                result.failed() == 0
                        ? Banner.success(text("console.overview.swept", result.expired()))
                        : Banner.problem(
                                text("console.overview.sweptWithFailures", result.expired(), result.failed())));
    }
}
