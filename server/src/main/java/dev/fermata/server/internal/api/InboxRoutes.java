package dev.fermata.server.internal.api;

import dev.fermata.internal.text.Times;
import dev.fermata.server.internal.http.Query;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.server.internal.wire.ReaderView;
import dev.fermata.suspension.InboxCounts;
import dev.fermata.suspension.InboxQuery;

/** What waits for the caller. */
final class InboxRoutes {
    private record CountsView(int total, int own, int groups, int others) {}

    private InboxRoutes() {}

    static void addTo(Router router) {
        router.describedIn("inbox.yaml");
        router.get("/inbox?source&workflow&text&dueBefore&limit&cursor", InboxRoutes::list);
        router.get("/inbox/counts?workflow&text&dueBefore", InboxRoutes::count);
    }

    private static Reply list(Request request) {
        return Reply.ok(new ReaderView(
                request.actor(),
                request.tenant()
                        .suspensions()
                        .inbox(filterOf(request), request.query().page())));
    }

    private static Reply count(Request request) {
        InboxCounts counts = request.tenant().suspensions().inboxCounts(filterOf(request));
        return Reply.ok(new CountsView(
                counts.total(),
                counts.of(InboxQuery.Source.OWN),
                counts.of(InboxQuery.Source.GROUPS),
                counts.of(InboxQuery.Source.OTHERS)));
    }

    private static InboxQuery filterOf(Request request) {
        Query query = request.query();
        InboxQuery filter = InboxQuery.of(request.actor());
        filter = query.word("source", InboxQuery.Source.class)
                .map(filter::withSource)
                .orElse(filter);
        filter = query.value("workflow", filter::withWorkflow).orElse(filter);
        filter = query.value("text", filter::withText).orElse(filter);
        return query.value("dueBefore", Times::instant)
                .map(filter::withDueBefore)
                .orElse(filter);
    }
}
