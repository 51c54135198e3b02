package dev.fermata.server.internal.web.console;

import static dev.fermata.server.internal.web.page.PageRouter.Access.ADMIN;

import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.web.display.StatusLabel;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.version.WorkflowVersion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The executions of workflows that have a batch or a for-each node. */
public final class BatchPages {
    public static final List<StatusLabel> STATUS_TABS = Stream.of(
                    ExecutionStatus.WAITING, ExecutionStatus.STALLED, ExecutionStatus.FAILED, ExecutionStatus.COMPLETED)
            .map(StatusLabel::of)
            .toList();

    private static final PageRequest LATEST = PageRequest.first(10);

    public record WorkflowBatches(String workflow, Page<Execution> executions) {}

    private BatchPages() {}

    static void addTo(PageRouter router, VersionCache versionCache) {
        router.get(ADMIN, "/console/batches", call -> call.render("console/batches", batches(call, versionCache)));
    }

    /** The latest executions of each such workflow, or any page of those of the chosen one. */
    private static List<WorkflowBatches> batches(PageCall call, VersionCache versionCache) {
        ExecutionQuery all = ExecutionQuery.all();
        ExecutionQuery filter = call.query()
                .word("status", ExecutionStatus.class)
                .map(all::withStatus)
                .orElse(all);
        Optional<String> chosen = call.query().text("workflow");
        PageRequest page = chosen.isPresent() ? call.page() : LATEST;
        Executions executions = call.tenant().executions();
        return chosen.map(Stream::of)
                .orElseGet(() -> workflowsWithItems(call, versionCache))
                .map(workflow -> new WorkflowBatches(workflow, executions.list(filter.withWorkflow(workflow), page)))
                .filter(batches -> !batches.executions().items().isEmpty())
                .toList();
    }

    private static Stream<String> workflowsWithItems(PageCall call, VersionCache versionCache) {
        return versionCache.versions(call).stream()
                .filter(version -> versionCache
                        .chart(call.tenant(), version.workflow(), version.version())
                        .filter(chart -> chart.hasKind("batch") || chart.hasKind("forEach"))
                        .isPresent())
                .map(WorkflowVersion::workflow)
                .distinct();
    }
}
