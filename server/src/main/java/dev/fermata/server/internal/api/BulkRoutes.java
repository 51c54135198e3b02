package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.suspension.BulkResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Many decisions in one request, each of which succeeds or fails by itself. */
final class BulkRoutes {
    private record BulkBody(
            @Nullable List<Item> items, @Nullable String comment) {}

    private record Item(
            @Nullable UUID id,
            @Nullable String comment,
            @Nullable Json answers,
            @Nullable Json edits,
            @Nullable String payloadDigest,
            @Nullable Boolean override,
            @Nullable String onBehalfOf) {
        DecisionRequest toRequest(String path, Verdict verdict, @Nullable String sharedComment) {
            return new DecisionBody(
                            comment == null ? sharedComment : comment,
                            answers,
                            edits,
                            payloadDigest,
                            override,
                            onBehalfOf)
                    .toRequest(path + ".", required(path + ".id", id), verdict);
        }
    }

    /** It leaves the suspension out, since a hundred payloads would make a very large answer. */
    private record ResultView(UUID id, boolean accepted, Optional<SuspensionStatus> status, Optional<Json> problem) {}

    private record ResultsView(List<ResultView> items) {}

    private BulkRoutes() {}

    static void addTo(Router router) {
        router.describedIn("bulk.yaml");
        router.post("/bulk/approve", request -> decide(request, Verdict.APPROVED));
        router.post("/bulk/reject", request -> decide(request, Verdict.REJECTED));
    }

    private static Reply decide(Request request, Verdict verdict) {
        BulkBody body = request.body(BulkBody.class);
        String comment = Checks.comment("comment", body.comment());
        List<Item> items = required("items", body.items());
        Checks.range(text("rest.subject.itemCount"), items.size(), 0, Limits.BULK);
        List<DecisionRequest> decisions = new ArrayList<>();
        for (Item item : items) {
            String path = "items[" + decisions.size() + "]";
            decisions.add(required(path, item).toRequest(path, verdict, comment));
        }
        List<BulkResult> results = request.tenant().suspensions().decideAll(decisions, request.actor());
        return Reply.ok(new ResultsView(
                results.stream().map(result -> view(result, request)).toList()));
    }

    private static ResultView view(BulkResult item, Request request) {
        UUID id = item.suspensionId();
        Optional<Reply> problem = item.error()
                .map(error -> request.replyTo(ActionRoutes.hideIfInvisible(error, request, id)))
                .or(() -> item.result().flatMap(result -> DecisionReplies.problemOf(result, Map.of())));
        return new ResultView(
                id,
                item.isAccepted(),
                item.result().map(result -> result.suspension().status()),
                problem.map(reply -> Json.parse(reply.body())));
    }
}
