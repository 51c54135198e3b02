package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.Tenant;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Words;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.graph.Drawing;
import dev.fermata.server.internal.web.graph.Trail;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.Visit;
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

    public record Picture(Drawing drawing, Trail trail) {}

    public record Detail(
            Execution execution,
            @Nullable Picture picture,
            Page<Event> history,
            Page<Execution> children,
            @Nullable Suspension suspension) {}

    private final Catalogue catalogue;

    private ExecutionPages(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    static void addTo(PageRouter router, Catalogue catalogue) {
        ExecutionPages pages = new ExecutionPages(catalogue);
        router.get(ADMIN, PATH, pages::list);
        router.get(ADMIN, PATH + "/{id}", pages::show);

        router.post(
                ADMIN,
                PATH + "/{id}/retry",
                visit ->
                        change(visit, "It is being retried.", (executions, id) -> executions.retry(id, visit.actor())));
        router.post(
                ADMIN,
                PATH + "/{id}/retry-failed-items",
                visit -> change(
                        visit,
                        "The failed items are being retried.",
                        (executions, id) -> executions.retryFailedItems(id, visit.actor())));
        router.post(ADMIN, PATH + "/{id}/skip-undo", ExecutionPages::skipUndo);
        router.post(ADMIN, PATH + "/{id}/erase", ExecutionPages::erase);
        router.post(
                ADMIN,
                PATH + "/{id}/cancel",
                visit -> change(
                        visit,
                        "The cancellation is recorded.",
                        (executions, id) -> executions.cancel(
                                id, visit.actor(), visit.form().text("reason").orElse(null))));
    }

    private Reply list(Visit visit) {
        FormValues query = visit.query();
        ExecutionQuery filter = ExecutionQuery.all();
        filter = query.text("workflow").map(filter::withWorkflow).orElse(filter);
        filter = query.word("status", ExecutionStatus.class)
                .map(filter::withStatus)
                .orElse(filter);
        filter = query.text("key").map(filter::withKey).orElse(filter);
        List<String> workflows = catalogue.versions(visit).stream()
                .map(WorkflowVersion::workflow)
                .distinct()
                .toList();
        return visit.render(
                "console/executions", new Listing(visit.tenant().executions().list(filter, visit.page()), workflows));
    }

    private Reply show(Visit visit) {
        Executions executions = visit.tenant().executions();
        Execution execution = executions.get(visit.id("execution"));
        UUID id = execution.id();
        Page<Event> history = executions.history(id, EVENTS);
        ExecutionQuery family = ExecutionQuery.all().withParentId(id);
        PageRequest first = PageRequest.first(CHILDREN);
        return visit.render(
                "console/execution",
                new Detail(
                        execution,
                        picture(visit.tenant(), execution, history).orElse(null),
                        visit.query()
                                .text("cursor")
                                .map(cursor -> executions.history(id, EVENTS.after(cursor)))
                                .orElse(history),
                        executions.list(
                                visit.query()
                                        .word("status", ExecutionStatus.class)
                                        .map(family::withStatus)
                                        .orElse(family),
                                visit.query().text("children").map(first::after).orElse(first)),
                        execution
                                .suspensionId()
                                .flatMap(visit.tenant().suspensions()::find)
                                .orElse(null)));
    }

    private Optional<Picture> picture(Tenant tenant, Execution execution, Page<Event> history) {
        return catalogue
                .chart(tenant, execution.workflow(), execution.version())
                .filter(chart -> chart.nodes().size() <= Drawing.LIMIT_NODES)
                .map(chart -> {
                    Trail trail = new Trail(chart);
                    trail.follow(execution, history);
                    if (chart.hasKind("parallel")) {
                        ExecutionQuery branches = ExecutionQuery.all()
                                .withParentId(execution.id())
                                .withWorkflow(execution.workflow());
                        tenant.executions()
                                .list(branches, PageRequest.first(CHILDREN))
                                .items()
                                .forEach(branch ->
                                        trail.follow(branch, tenant.executions().history(branch.id(), EVENTS)));
                    }
                    return new Picture(catalogue.drawing(chart), trail);
                });
    }

    private static Reply skipUndo(Visit visit) {
        // An execution that the tenant does not have is not found, whatever the form holds.
        visit.tenant().executions().get(visit.id("execution"));
        FormValues form = visit.form();
        return change(
                visit,
                "The undo is skipped.",
                (executions, id) ->
                        executions.skipUndo(id, visit.actor(), form.typed("reason"), form.typed("undoKey")));
    }

    private static Reply erase(Visit visit) {
        UUID id = visit.id("execution");
        return visit.redirect(
                PATH + "/" + id,
                visit.tenant().executions().erase(id, visit.actor()).isApplied()
                        ? Banner.done("The personal data is erased.")
                        : Banner.problem(
                                "Nothing was erased. The execution, its ancestors and all below it must have ended."));
    }

    private static Reply change(Visit visit, String done, BiFunction<Executions, UUID, ExecutionChange> action) {
        UUID id = visit.id("execution");
        ExecutionChange result = action.apply(visit.tenant().executions(), id);
        return visit.redirect(
                PATH + "/" + id,
                result.isApplied()
                        ? Banner.done(done)
                        : Banner.problem("Nothing was changed. The execution is "
                                + Words.of(result.execution().status()) + " by now."));
    }
}
