package dev.fermata.server.internal.web.console;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.Tenant;
import dev.fermata.error.Localizable;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.display.StatusLabel;
import dev.fermata.server.internal.web.graph.ChartLayout;
import dev.fermata.server.internal.web.graph.VisitedPath;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.Suspension;
import dev.fermata.version.WorkflowVersion;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list of executions, an execution's page, and its actions. */
public final class ExecutionPages {
    public static final List<StatusLabel> CHILD_TABS = Stream.of(
                    ExecutionStatus.STALLED, ExecutionStatus.FAILED, ExecutionStatus.SUSPENDED)
            .map(StatusLabel::of)
            .toList();

    private static final String PATH = "/console/executions";

    private static final int CHILDREN = 20;
    private static final PageRequest EVENTS = PageRequest.first(Limits.PAGE_ITEMS);

    public record Listing(Page<Execution> executions, List<String> workflows) {}

    public record Graph(ChartLayout layout, VisitedPath path) {}

    public record Detail(
            Execution execution,
            @Nullable Graph graph,
            Page<Event> history,
            Page<Execution> children,
            @Nullable Suspension suspension) {}

    private final VersionCache versionCache;

    private ExecutionPages(VersionCache versionCache) {
        this.versionCache = versionCache;
    }

    static void addTo(PageRouter router, VersionCache versionCache) {
        ExecutionPages pages = new ExecutionPages(versionCache);
        router.get(ADMIN, PATH, pages::list);
        router.get(ADMIN, PATH + "/{id}", pages::show);

        router.post(
                ADMIN,
                PATH + "/{id}/retry",
                call -> change(
                        call,
                        text("console.execution.retrying"),
                        (executions, id) -> executions.retry(id, call.actor())));
        router.post(
                ADMIN,
                PATH + "/{id}/retry-failed-items",
                call -> change(
                        call,
                        text("console.execution.retryingItems"),
                        (executions, id) -> executions.retryFailedItems(id, call.actor())));
        router.post(ADMIN, PATH + "/{id}/skip-undo", ExecutionPages::skipUndo);
        router.post(ADMIN, PATH + "/{id}/erase", ExecutionPages::erase);
        router.post(
                ADMIN,
                PATH + "/{id}/cancel",
                call -> change(
                        call,
                        text("console.execution.cancelled"),
                        (executions, id) -> executions.cancel(
                                id, call.actor(), call.form().text("reason").orElse(null))));
    }

    private Reply list(PageCall call) {
        FormValues query = call.query();
        ExecutionQuery filter = ExecutionQuery.all();
        filter = query.text("workflow").map(filter::withWorkflow).orElse(filter);
        filter = query.word("status", ExecutionStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("key").map(filter::withKey).orElse(filter);
        List<String> workflows = versionCache.versions(call).stream()
                .map(WorkflowVersion::workflow)
                .distinct()
                .toList();
        return call.render(
                "console/executions", new Listing(call.tenant().executions().list(filter, call.page()), workflows));
    }

    private Reply show(PageCall call) {
        Executions executions = call.tenant().executions();
        Execution execution = executions.get(idOf(call));
        UUID id = execution.id();
        Page<Event> history = executions.history(id, EVENTS);
        ExecutionQuery children = ExecutionQuery.all().withParentId(id);
        PageRequest first = PageRequest.first(CHILDREN);
        return call.render(
                "console/execution",
                new Detail(
                        execution,
                        graph(call.tenant(), execution, history).orElse(null),
                        call.query()
                                .text("cursor")
                                .map(cursor -> executions.history(id, EVENTS.after(cursor)))
                                .orElse(history),
                        executions.list(
                                call.query()
                                        .word("status", ExecutionStatus.class)
                                        .map(children::withStatus)
                                        .orElse(children),
                                call.query().text("children").map(first::after).orElse(first)),
                        execution
                                .suspensionId()
                                .flatMap(call.tenant().suspensions()::find)
                                .orElse(null)));
    }

    private Optional<Graph> graph(Tenant tenant, Execution execution, Page<Event> history) {
        return versionCache
                .chart(tenant, execution.workflow(), execution.version())
                .filter(chart -> chart.nodes().size() <= ChartLayout.MAX_NODES)
                .map(chart -> {
                    VisitedPath visitedPath = new VisitedPath(chart);
                    visitedPath.follow(execution, history);
                    if (chart.hasKind("parallel")) {
                        ExecutionQuery branches = ExecutionQuery.all()
                                .withParentId(execution.id())
                                .withWorkflow(execution.workflow());
                        tenant.executions()
                                .list(branches, PageRequest.first(CHILDREN))
                                .items()
                                .forEach(branch -> visitedPath.follow(
                                        branch, tenant.executions().history(branch.id(), EVENTS)));
                    }
                    return new Graph(versionCache.layout(chart), visitedPath);
                });
    }

    private static Reply skipUndo(PageCall call) {
        // An execution that the tenant does not have is not found, whatever the form holds.
        call.tenant().executions().get(idOf(call));
        FormValues form = call.form();
        return change(
                call,
                text("console.execution.undoSkipped"),
                (executions, id) -> executions.skipUndo(id, call.actor(), form.typed("reason"), form.typed("undoKey")));
    }

    private static Reply erase(PageCall call) {
        UUID id = idOf(call);
        return call.redirect(
                PATH + "/" + id,
                call.tenant().executions().erase(id, call.actor()).isApplied()
                        ? Banner.success(text("console.execution.dataErased"))
                        : Banner.problem(text("console.execution.notErased")));
    }

    private static Reply change(PageCall call, Localizable done, BiFunction<Executions, UUID, ExecutionChange> action) {
        UUID id = idOf(call);
        ExecutionChange result = action.apply(call.tenant().executions(), id);
        return call.redirect(
                PATH + "/" + id,
                result.isApplied()
                        ? Banner.success(done)
                        : Banner.problem(text("console.execution.unchanged."
                                + EnumNames.of(result.execution().status()))));
    }

    private static UUID idOf(PageCall call) {
        return call.id(id -> text("notFound.execution", id));
    }
}
