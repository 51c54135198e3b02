package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.Visit;
import dev.fermata.version.WorkflowVersion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The runs of the workflows that work through many items. */
public final class BatchPages {
    private static final PageRequest LATEST = PageRequest.first(10);

    public record Runs(String workflow, Page<Execution> executions) {}

    private BatchPages() {}

    static void addTo(PageRouter router, Catalogue catalogue) {
        router.get(ADMIN, "/console/batches", visit -> visit.render("console/batches", runs(visit, catalogue)));
    }

    /** The latest runs of each workflow, or any page of the one that is chosen. */
    private static List<Runs> runs(Visit visit, Catalogue catalogue) {
        ExecutionQuery all = ExecutionQuery.all();
        ExecutionQuery filter = visit.query()
                .word("status", ExecutionStatus.class)
                .map(all::withStatus)
                .orElse(all);
        Optional<String> chosen = visit.query().text("workflow");
        PageRequest page = chosen.isPresent() ? visit.page() : LATEST;
        Executions executions = visit.tenant().executions();
        return chosen.map(Stream::of)
                .orElseGet(() -> workflowsWithItems(visit, catalogue))
                .map(workflow -> new Runs(workflow, executions.list(filter.withWorkflow(workflow), page)))
                .filter(runs -> !runs.executions().items().isEmpty())
                .toList();
    }

    private static Stream<String> workflowsWithItems(Visit visit, Catalogue catalogue) {
        return catalogue.versions(visit).stream()
                .filter(version -> catalogue
                        .chart(visit.tenant(), version.workflow(), version.version())
                        .filter(chart -> chart.hasKind("batch") || chart.hasKind("forEach"))
                        .isPresent())
                .map(WorkflowVersion::workflow)
                .distinct();
    }
}
