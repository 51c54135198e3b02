package dev.fermata.server.internal.web.inbox;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.NotFoundException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.page.Page;
import dev.fermata.server.internal.http.PageRoutes;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.UrlParts;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.Format;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.BulkResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.InboxCounts;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What waits for a person, what else concerns them, and deciding many requests at once. */
public final class InboxPages {
    public record Waiting(Page<Suspension> requests, InboxCounts counts, boolean isFiltered) {
        /** The count for a source, or for all of them. */
        public String count(InboxQuery.@Nullable Source source) {
            int count = source == null ? counts.total() : counts.of(source);
            return count + (count >= InboxCounts.LIMIT ? "+" : "");
        }
    }

    /** How one of many decisions fared. */
    public record BulkOutcome(UUID id, String title, boolean accepted, String text) {}

    private enum Due {
        DAY,
        WEEK
    }

    private InboxPages() {}

    public static void addTo(PageRouter router) {
        router.get(PageRoutes.HOME, InboxPages::inbox);
        router.post(PageRoutes.HOME, InboxPages::decideAll);
        router.get("/requests", InboxPages::requests);
    }

    private static Reply inbox(PageRequestContext context) {
        FormValues query = context.query();
        InboxQuery filter = InboxQuery.of(context.actor());
        filter = query.text("text").map(filter::withText).orElse(filter);
        filter = query.text("workflow").map(filter::withWorkflow).orElse(filter);
        filter = query.word("due", Due.class)
                .map(due -> context.site().now().plus(Duration.ofDays(due == Due.DAY ? 1 : 7)))
                .map(filter::withDueBefore)
                .orElse(filter);
        InboxQuery shown = query.word("source", InboxQuery.Source.class)
                .map(filter::withSource)
                .orElse(filter);
        boolean isFiltered = Stream.of("text", "workflow", "due", "source")
                .anyMatch(name -> query.text(name).isPresent());
        Suspensions suspensions = context.tenant().suspensions();
        return context.render(
                "inbox/inbox",
                new Waiting(suspensions.inbox(shown, context.page()), suspensions.inboxCounts(filter), isFiltered));
    }

    private static Reply requests(PageRequestContext context) {
        SuspensionStatus status =
                context.query().word("status", SuspensionStatus.class).orElse(SuspensionStatus.PENDING);
        SuspensionQuery query =
                SuspensionQuery.all().forPeople().withReader(context.actor()).withStatus(status);
        return context.render(
                "inbox/requests",
                context.tenant()
                        .suspensions()
                        .list(status == SuspensionStatus.PENDING ? query : query.latestFirst(), context.page()));
    }

    private static Reply decideAll(PageRequestContext context) {
        FormValues form = context.form();
        Verdict verdict = EnumNames.parse(Verdict.class, form.typed("verdict"));
        List<DecisionRequest> requests = form.all("request").stream()
                .map(chosen -> DecisionRequest.of(
                                UrlParts.findUuid(chosen)
                                        .orElseThrow(() -> new NotFoundException("request", Text.quote(chosen))),
                                verdict)
                        .asVoteOnly()
                        .withPayloadDigest(form.typed("digest-" + chosen))
                        .withComment(form.text("comment").orElse(null)))
                .toList();
        if (requests.isEmpty()) {
            return context.redirect(PageRoutes.HOME, Banner.problem("Tick the requests to decide first."));
        }
        List<BulkResult> results = context.tenant().suspensions().decideAll(requests, context.actor());
        if (results.stream().allMatch(BulkResult::isAccepted)) {
            return context.redirect(
                    PageRoutes.HOME,
                    Banner.done("You " + EnumNames.of(verdict) + " " + Format.count(results.size(), "request") + "."));
        }
        return context.render(
                "inbox/bulk",
                results.stream().map(result -> fared(context, verdict, result)).toList());
    }

    private static BulkOutcome fared(PageRequestContext context, Verdict verdict, BulkResult bulk) {
        UUID id = bulk.suspensionId();
        Optional<Suspension> visible = context.tenant().suspensions().find(id, context.actor());
        if (visible.isEmpty() && !bulk.isAccepted()) {
            return new BulkOutcome(id, id.toString(), false, "There is no such request.");
        }
        String text = bulk.result()
                .map(result -> result.isAccepted()
                        ? OutcomeTexts.accepted(verdict, result.suspension())
                        : OutcomeTexts.refusal(result))
                .or(() -> bulk.error()
                        .map(error -> error instanceof InvalidFieldsException
                                ? "It has a form. Open it to fill that in."
                                : error.getMessage()))
                .orElse("");
        return new BulkOutcome(id, visible.map(Suspension::title).orElse(id.toString()), bulk.isAccepted(), text);
    }
}
