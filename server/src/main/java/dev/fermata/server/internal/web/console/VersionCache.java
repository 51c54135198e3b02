package dev.fermata.server.internal.web.console;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.Tenant;
import dev.fermata.error.NotFoundException;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.web.graph.ChartLayout;
import dev.fermata.server.internal.web.graph.FlowChart;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.version.WorkflowVersion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Keeps what is too costly to work out for each update of a page: versions with their counts, charts and drawings. */
final class VersionCache {
    private static final int KEPT = 1_000;

    private record VersionKey(String workflow, int version) {}

    private final Cache<String, List<WorkflowVersion>> versions = CacheBuilder.newBuilder()
            .maximumSize(KEPT)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();
    private final Cache<VersionKey, FlowChart> charts =
            CacheBuilder.newBuilder().maximumSize(KEPT).build();
    private final Cache<FlowChart, ChartLayout> drawings =
            CacheBuilder.newBuilder().maximumSize(KEPT).build();

    /** Fresh when a person opens or reloads a page. */
    List<WorkflowVersion> versions(PageRequestContext context) {
        Tenant tenant = context.tenant();
        if (!context.isRefresh()) {
            versions.invalidate(tenant.name());
        }
        return versions.asMap()
                .computeIfAbsent(
                        tenant.name(),
                        name -> tenant.workflows()
                                .list(PageRequest.first(Limits.PAGE_ITEMS))
                                .items());
    }

    /** Nothing for a version that has no graph, such as that of an approval without a workflow. */
    Optional<FlowChart> chart(Tenant tenant, String workflow, int version) {
        try {
            return Optional.of(charts.asMap()
                    .computeIfAbsent(
                            new VersionKey(workflow, version),
                            key -> tenant.workflows()
                                    .diagram(workflow, version)
                                    .toJson()
                                    .as(FlowChart.class)));
        } catch (NotFoundException e) {
            return Optional.empty();
        }
    }

    ChartLayout drawing(FlowChart chart) {
        return drawings.asMap().computeIfAbsent(chart, ChartLayout::of);
    }
}
