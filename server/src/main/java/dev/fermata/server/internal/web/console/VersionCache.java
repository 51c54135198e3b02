package dev.fermata.server.internal.web.console;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.Tenant;
import dev.fermata.error.NotFoundException;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.web.graph.ChartLayout;
import dev.fermata.server.internal.web.graph.FlowChart;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.version.WorkflowVersion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Caches what is too costly for each refresh of a page: versions with their counts, charts and layouts. */
final class VersionCache {
    private static final int MAX_ENTRIES = 1_000;

    private record VersionKey(String workflow, int version) {}

    private final Cache<String, List<WorkflowVersion>> versions = CacheBuilder.newBuilder()
            .maximumSize(MAX_ENTRIES)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();
    private final Cache<VersionKey, FlowChart> charts =
            CacheBuilder.newBuilder().maximumSize(MAX_ENTRIES).build();
    private final Cache<FlowChart, ChartLayout> layouts =
            CacheBuilder.newBuilder().maximumSize(MAX_ENTRIES).build();

    /** Read again when a person opens or reloads a page, and cached for the page's own refreshes. */
    List<WorkflowVersion> versions(PageCall call) {
        Tenant tenant = call.tenant();
        if (!call.isRefresh()) {
            versions.invalidate(tenant.name());
        }
        return versions.asMap()
                .computeIfAbsent(
                        tenant.name(),
                        name -> tenant.workflows()
                                .list(PageRequest.first(Limits.PAGE_ITEMS))
                                .items());
    }

    /** Empty for a version that has no graph, such as that of an approval without a workflow. */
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

    ChartLayout layout(FlowChart chart) {
        return layouts.asMap().computeIfAbsent(chart, ChartLayout::of);
    }
}
