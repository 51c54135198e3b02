package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.Tenant;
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
import dev.fermata.server.internal.web.graph.ChartLayout;
import dev.fermata.server.internal.web.graph.VisitedPath;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.suspension.Suspension;
import dev.fermata.version.WorkflowVersion;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Executions. */
public final class ExecutionPages {
    private static final String PATH = "/console/executions";

    private static final int CHILDREN = 20;
    private static final PageRequest EVENTS = PageRequest.first(Limits.PAGE_ITEMS);

    public record Listing(Page<Execution> executions, List<String> workflows) {}

    public record Picture(ChartLayout drawing, VisitedPath trail) {}

    public record Detail(
            Execution execution,
            @Nullable Picture picture,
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
                context -> change(
                        context, "It is being retried.", (executions, id) -> executions.retry(id, context.actor())));
        router.post(
                ADMIN,
                PATH + "/{id}/retry-failed-items",
                context -> change(
                        context,
                        "The failed items are being retried.",
                        (executions, id) -> executions.retryFailedItems(id, context.actor())));
        router.post(ADMIN, PATH + "/{id}/skip-undo", ExecutionPages::skipUndo);
        router.post(ADMIN, PATH + "/{id}/erase", ExecutionPages::erase);
        router.post(
                ADMIN,
                PATH + "/{id}/cancel",
                context -> change(
                        context,
                        "The cancellation is recorded.",
                        (executions, id) -> executions.cancel(
                                id,
                                context.actor(),
                                context.form().text("reason").orElse(null))));
    }

    private Reply list(PageRequestContext context) {
        FormValues query = context.query();
        ExecutionQuery filter = ExecutionQuery.all();
        filter = query.text("workflow").map(filter::withWorkflow).orElse(filter);
        filter = query.word("status", ExecutionStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("key").map(filter::withKey).orElse(filter);
        List<String> workflows = versionCache.versions(context).stream()
                .map(WorkflowVersion::workflow)
                .distinct()
                .toList();
        return context.render(
                "console/executions",
                new Listing(context.tenant().executions().list(filter, context.page()), workflows));
    }

    private Reply show(PageRequestContext context) {
        Executions executions = context.tenant().executions();
        Execution execution = executions.get(context.id("execution"));
        UUID id = execution.id();
        Page<Event> history = executions.history(id, EVENTS);
        ExecutionQuery family = ExecutionQuery.all().withParentId(id);
        PageRequest first = PageRequest.first(CHILDREN);
        return context.render(
                "console/execution",
                new Detail(
                        execution,
                        picture(context.tenant(), execution, history).orElse(null),
                        context.query()
                                .text("cursor")
                                .map(cursor -> executions.history(id, EVENTS.after(cursor)))
                                .orElse(history),
                        executions.list(
                                context.query()
                                        .word("status", ExecutionStatus.class)
                                        .map(family::withStatus)
                                        .orElse(family),
                                context.query()
                                        .text("children")
                                        .map(first::after)
                                        .orElse(first)),
                        execution
                                .suspensionId()
                                .flatMap(context.tenant().suspensions()::find)
                                .orElse(null)));
    }

    private Optional<Picture> picture(Tenant tenant, Execution execution, Page<Event> history) {
        return versionCache
                .chart(tenant, execution.workflow(), execution.version())
                .filter(chart -> chart.nodes().size() <= ChartLayout.LIMIT_NODES)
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
                    return new Picture(versionCache.drawing(chart), visitedPath);
                });
    }

    private static Reply skipUndo(PageRequestContext context) {
        // An execution that the tenant does not have is not found, whatever the form holds.
        context.tenant().executions().get(context.id("execution"));
        FormValues form = context.form();
        return change(
                context,
                "The undo is skipped.",
                (executions, id) ->
                        executions.skipUndo(id, context.actor(), form.typed("reason"), form.typed("undoKey")));
    }

    private static Reply erase(PageRequestContext context) {
        UUID id = context.id("execution");
        return context.redirect(
                PATH + "/" + id,
                context.tenant().executions().erase(id, context.actor()).isApplied()
                        ? Banner.done("The personal data is erased.")
                        : Banner.problem(
                                "Nothing was erased. The execution, its ancestors and all below it must have ended."));
    }

    private static Reply change(
            PageRequestContext context, String done, BiFunction<Executions, UUID, ExecutionChange> action) {
        UUID id = context.id("execution");
        ExecutionChange result = action.apply(context.tenant().executions(), id);
        return context.redirect(
                PATH + "/" + id,
                result.isApplied()
                        ? Banner.done(done)
                        : Banner.problem("Nothing was changed. The execution is "
                                + EnumNames.of(result.execution().status()) + " by now."));
    }
}
