package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.Localizable;
import dev.fermata.error.NotFoundException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.page.Page;
import dev.fermata.server.internal.http.PageRoutes;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.UrlParts;
import dev.fermata.server.internal.web.display.StatusLabel;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageCall;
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

/** The inbox, the list of requests, and bulk decisions. */
public final class InboxPages {
    public static final List<StatusLabel> STATUS_TABS = Stream.of(
                    SuspensionStatus.PENDING,
                    SuspensionStatus.APPROVED,
                    SuspensionStatus.REJECTED,
                    SuspensionStatus.RETURNED,
                    SuspensionStatus.EXPIRED,
                    SuspensionStatus.CANCELLED)
            .map(StatusLabel::of)
            .toList();

    public record Inbox(Page<Suspension> requests, InboxCounts counts, boolean isFiltered) {
        /** The count for a source, or for all of them. */
        public String count(InboxQuery.@Nullable Source source) {
            int count = source == null ? counts.total() : counts.of(source);
            return count + (count >= InboxCounts.LIMIT ? "+" : "");
        }
    }

    /** The result of one decision of a bulk. */
    public record BulkOutcome(UUID id, String title, boolean accepted, Localizable explanation) {}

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

    private static Reply inbox(PageCall call) {
        FormValues query = call.query();
        InboxQuery filter = InboxQuery.of(call.actor());
        filter = query.text("text").map(filter::withText).orElse(filter);
        filter = query.text("workflow").map(filter::withWorkflow).orElse(filter);
        filter = query.word("due", Due.class)
                .map(due -> call.site().instance().now().plus(Duration.ofDays(due == Due.DAY ? 1 : 7)))
                .map(filter::withDueBefore)
                .orElse(filter);
        InboxQuery shown = query.word("source", InboxQuery.Source.class)
                .map(filter::withSource)
                .orElse(filter);
        boolean isFiltered = Stream.of("text", "workflow", "due", "source")
                .anyMatch(name -> query.text(name).isPresent());
        Suspensions suspensions = call.tenant().suspensions();
        return call.render(
                "inbox/inbox",
                new Inbox(suspensions.inbox(shown, call.page()), suspensions.inboxCounts(filter), isFiltered));
    }

    private static Reply requests(PageCall call) {
        SuspensionStatus status =
                call.query().word("status", SuspensionStatus.class).orElse(SuspensionStatus.PENDING);
        SuspensionQuery query =
                SuspensionQuery.all().forPeople().withReader(call.actor()).withStatus(status);
        return call.render(
                "inbox/requests",
                call.tenant()
                        .suspensions()
                        .list(status == SuspensionStatus.PENDING ? query : query.latestFirst(), call.page()));
    }

    private static Reply decideAll(PageCall call) {
        FormValues form = call.form();
        Verdict verdict = EnumNames.parse(Verdict.class, form.typed("verdict"));
        List<DecisionRequest> requests = form.all("request").stream()
                .map(chosen -> DecisionRequest.of(
                                UrlParts.findUuid(chosen)
                                        .orElseThrow(
                                                () -> new NotFoundException(RequestPage.notFound(Text.quote(chosen)))),
                                verdict)
                        .asVoteOnly()
                        .withPayloadDigest(form.typed("digest-" + chosen))
                        .withComment(form.text("comment").orElse(null)))
                .toList();
        if (requests.isEmpty()) {
            return call.redirect(PageRoutes.HOME, Banner.problem(text("inbox.bulk.noneTicked")));
        }
        List<BulkResult> results = call.tenant().suspensions().decideAll(requests, call.actor());
        if (results.stream().allMatch(BulkResult::isAccepted)) {
            return call.redirect(
                    PageRoutes.HOME, Banner.success(text("inbox.bulk.done." + EnumNames.of(verdict), results.size())));
        }
        return call.render(
                "inbox/bulk",
                results.stream().map(result -> outcomeOf(call, verdict, result)).toList());
    }

    private static BulkOutcome outcomeOf(PageCall call, Verdict verdict, BulkResult bulk) {
        UUID id = bulk.suspensionId();
        Optional<Suspension> visible = call.tenant().suspensions().find(id, call.actor());
        if (visible.isEmpty() && !bulk.isAccepted()) {
            return new BulkOutcome(id, id.toString(), false, text("inbox.bulk.notFound"));
        }
        Localizable explanation = bulk.result()
                .map(result -> result.isAccepted()
                        ? OutcomeTexts.accepted(verdict, result.suspension())
                        : OutcomeTexts.refusal(result))
                .or(() -> bulk.error()
                        .map(error -> error instanceof InvalidFieldsException
                                ? text("inbox.bulk.hasForm")
                                : error.localizable()))
                .orElse(Localizable.EMPTY);
        return new BulkOutcome(
                id, visible.map(Suspension::title).orElse(id.toString()), bulk.isAccepted(), explanation);
    }
}
