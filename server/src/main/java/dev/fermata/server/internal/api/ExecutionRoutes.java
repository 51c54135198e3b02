package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.error.Localizable;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Query;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.server.internal.wire.ReaderView;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts, reads, cancels and retries executions. */
final class ExecutionRoutes {
    private record StartBody(
            @Nullable String workflow,
            @Nullable String key,
            @Nullable Json input) {}

    private record CancelBody(@Nullable String reason) {}

    private record SkipUndoBody(
            @Nullable String reason, @Nullable String undoKey) {}

    private ExecutionRoutes() {}

    static void addTo(Router router) {
        router.describedIn("executions.yaml");
        router.post("/executions", ExecutionRoutes::start);
        router.get("/executions?workflow&status&key&limit&cursor", request -> list(request, ExecutionQuery.all()));
        router.get("/executions/{id}", request -> Reply.ok(visibleExecution(request)));
        router.get("/executions/{id}/history?limit&cursor", ExecutionRoutes::history);
        router.get("/executions/{id}/children?status&limit&cursor", ExecutionRoutes::children);
        router.post("/executions/{id}/cancel", ExecutionRoutes::cancel);
        router.post("/executions/{id}/skip-undo", ExecutionRoutes::skipUndo);
        router.post("/executions/{id}/retry", ExecutionRoutes::retry);
        router.post("/executions/{id}/retry-failed-items", ExecutionRoutes::retryFailedItems);
        router.post("/executions/{id}/erase", ExecutionRoutes::erase);
    }

    /** The execution that the path names. One that the caller may not see is not found. */
    static Execution visibleExecution(Request request) {
        UUID id = request.id(given -> text("notFound.execution", given));
        return request.tenant()
                .executions()
                .find(id)
                .filter(execution -> execution.isVisibleTo(request.actor()))
                .orElseThrow(() -> new NotFoundException(text("notFound.execution", id)));
    }

    private static Reply start(Request request) {
        StartBody body = request.body(StartBody.class);
        StartRequest start = StartRequest.fromInput(
                required("workflow", body.workflow()), required("input", body.input()), request.actor());
        Started<Execution> started = request.withKey(
                body.key(), key -> request.tenant().executions().start(key == null ? start : start.withKey(key)));
        Execution execution = started.value();
        return Reply.createdIf(started.isNew(), "/executions/" + execution.id(), execution);
    }

    private static Reply children(Request request) {
        return list(
                request,
                ExecutionQuery.all().withParentId(visibleExecution(request).id()));
    }

    /** Each filter of {@link ExecutionQuery} is read here, and named in the route above and in executions.yaml. */
    private static Reply list(Request request, ExecutionQuery base) {
        Query query = request.query();
        ExecutionQuery filter = base.withReader(request.actor());
        filter = query.text("workflow").map(filter::withWorkflow).orElse(filter);
        filter = query.word("status", ExecutionStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("key").map(filter::withKey).orElse(filter);
        return Reply.ok(request.tenant().executions().list(filter, query.page()));
    }

    private static Reply history(Request request) {
        PageRequest page = request.query().page();
        UUID id = visibleExecution(request).id();
        return Reply.ok(ReaderView.ofHistory(
                request.actor(), request.tenant().executions().history(id, page)));
    }

    private static Reply cancel(Request request) {
        String reason = request.body(CancelBody.class).reason();
        UUID id = visibleExecution(request).id();
        return replyTo(
                request.tenant().executions().cancel(id, request.actor(), reason),
                status -> text("rest.cannot.cancel", status));
    }

    private static Reply skipUndo(Request request) {
        SkipUndoBody body = request.body(SkipUndoBody.class);
        String reason = required("reason", body.reason());
        UUID id = visibleExecution(request).id();
        Executions executions = request.tenant().executions();
        return body.undoKey() == null
                ? replyTo(
                        executions.skipUndo(id, request.actor(), reason),
                        status -> text("rest.cannot.skipUndo", status))
                : replyTo(
                        executions.skipUndo(id, request.actor(), reason, body.undoKey()),
                        status -> text("rest.cannot.skipNamedUndo", status));
    }

    private static Reply retry(Request request) {
        request.requireEmptyBody();
        UUID id = visibleExecution(request).id();
        return replyTo(
                request.tenant().executions().retry(id, request.actor()), status -> text("rest.cannot.retry", status));
    }

    private static Reply retryFailedItems(Request request) {
        request.requireEmptyBody();
        UUID id = visibleExecution(request).id();
        return replyTo(
                request.tenant().executions().retryFailedItems(id, request.actor()),
                status -> text("rest.cannot.retryItems", status));
    }

    private static Reply erase(Request request) {
        request.requireEmptyBody();
        UUID id = visibleExecution(request).id();
        return replyTo(
                request.tenant().executions().erase(id, request.actor()), status -> text("rest.cannot.erase", status));
    }

    /** The refusal is given the name of the execution's status. */
    private static Reply replyTo(ExecutionChange result, Function<String, Localizable> refusal) {
        Execution execution = result.execution();
        return result.isApplied()
                ? Reply.ok(execution)
                : Problem.WRONG_STATUS.reply(
                        refusal.apply(EnumNames.of(execution.status())), Map.of("execution", execution));
    }
}
