package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.version.WorkflowVersion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The runs of the workflows that work through many items. */
public final class BatchPages {
    private static final PageRequest LATEST = PageRequest.first(10);

    public record Runs(String workflow, Page<Execution> executions) {}

    private BatchPages() {}

    static void addTo(PageRouter router, VersionCache versionCache) {
        router.get(
                ADMIN, "/console/batches", context -> context.render("console/batches", runs(context, versionCache)));
    }

    /** The latest runs of each workflow, or any page of the one that is chosen. */
    private static List<Runs> runs(PageRequestContext context, VersionCache versionCache) {
        ExecutionQuery all = ExecutionQuery.all();
        ExecutionQuery filter = context.query()
                .word("status", ExecutionStatus.class)
                .map(all::withStatus)
                .orElse(all);
        Optional<String> chosen = context.query().text("workflow");
        PageRequest page = chosen.isPresent() ? context.page() : LATEST;
        Executions executions = context.tenant().executions();
        return chosen.map(Stream::of)
                .orElseGet(() -> workflowsWithItems(context, versionCache))
                .map(workflow -> new Runs(workflow, executions.list(filter.withWorkflow(workflow), page)))
                .filter(runs -> !runs.executions().items().isEmpty())
                .toList();
    }

    private static Stream<String> workflowsWithItems(PageRequestContext context, VersionCache versionCache) {
        return versionCache.versions(context).stream()
                .filter(version -> versionCache
                        .chart(context.tenant(), version.workflow(), version.version())
                        .filter(chart -> chart.hasKind("batch") || chart.hasKind("forEach"))
                        .isPresent())
                .map(WorkflowVersion::workflow)
                .distinct();
    }
}
