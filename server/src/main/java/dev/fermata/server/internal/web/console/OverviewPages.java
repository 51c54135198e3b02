package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.instance.assembly.NotificationAccess;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.store.OutboxStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.schedule.Schedule;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.page.PageRequestContext;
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
    private static final int SHOWN = 20;

    /** The first few of something, and whether there are more. */
    public record Few<T>(List<T> items, boolean hasMore) {
        static <T> Few<T> of(Page<T> page, Predicate<T> test) {
            List<T> found = page.items().stream().filter(test).toList();
            return new Few<>(
                    found.stream().limit(SHOWN).toList(),
                    found.size() > SHOWN
                            || (page.next().isPresent()
                                    && found.size() == page.items().size()));
        }

        static <T> Few<T> of(List<T> found) {
            return new Few<>(found.stream().limit(SHOWN).toList(), found.size() > SHOWN);
        }

        public String count() {
            return items.size() + (hasMore ? "+" : "");
        }
    }

    public record Attention(
            Few<Execution> stalled,
            Few<Suspension> overdue,
            Few<TrackedMessage> parked,
            Few<Schedule> schedules,
            Few<WorkflowVersion> stranded,
            Few<MailStore.Failed> mail,
            Few<OutboxStore.FailingSubscription> subscriptions) {
        public boolean isCalm() {
            return Stream.of(stalled, overdue, parked, schedules, stranded, mail, subscriptions)
                    .allMatch(few -> few.items().isEmpty());
        }
    }

    private OverviewPages() {}

    static void addTo(PageRouter router, VersionCache versionCache) {
        router.get(ADMIN, "/console", context -> context.render("console/overview", attention(context, versionCache)));
        router.get(
                ADMIN,
                "/console/workflows",
                context -> context.render("console/workflows", versionCache.versions(context)));
        router.post(ADMIN, "/console/sweep", OverviewPages::sweep);
        router.post(ADMIN, "/console/mail/resend", OverviewPages::resendMail);
    }

    private static Attention attention(PageRequestContext context, VersionCache versionCache) {
        Tenant tenant = context.tenant();
        PageRequest few = PageRequest.first(SHOWN);
        Instant now = context.site().now();
        Storage storage = NotificationAccess.of(context.site().fermata()).storage();
        return new Attention(
                Few.of(
                        tenant.executions().list(ExecutionQuery.all().withStatus(ExecutionStatus.STALLED), few),
                        any -> true),
                Few.of(
                        tenant.suspensions().list(SuspensionQuery.pending(), few),
                        pending -> pending.expiresAt().isBefore(now)
                                || pending.sweepError().isPresent()),
                Few.of(tenant.messages().list(MessageQuery.parked(), few), any -> true),
                Few.of(
                        tenant.schedules().list(PageRequest.first(Limits.PAGE_ITEMS)),
                        schedule -> schedule.isOverdue() || schedule.error().isPresent()),
                new Few<>(
                        versionCache.versions(context).stream()
                                .filter(WorkflowVersion::isStranded)
                                .toList(),
                        false),
                Few.of(storage.mail().failed(tenant.name(), few), any -> true),
                Few.of(storage.outbox().failing(tenant.name())));
    }

    private static Reply resendMail(PageRequestContext context) {
        MailStore mail =
                NotificationAccess.of(context.site().fermata()).storage().mail();
        int count = mail.resend(context.tenant().name(), null, null);
        return context.redirect(
                "/console",
                count == 0
                        ? Banner.problem("There is no dropped mail. Mail that is retrying goes by itself.")
                        : Banner.done(Format.count(count, "mail") + " will be sent again."));
    }

    private static Reply sweep(PageRequestContext context) {
        SweepResult result = context.tenant().suspensions().sweep();
        String expired = "The sweep expired " + Format.count(result.expired(), "suspension");
        return context.redirect(
                "/console",
                result.failed() == 0
                        ? Banner.done(expired + ".")
                        : Banner.problem(expired + ", and failed on " + result.failed() + "."));
    }
}
