package dev.fermata.server.internal.web.console;

import dev.fermata.server.internal.web.page.PageRouter;

/** Every page of the console. */
public final class ConsoleRoutes {
    private ConsoleRoutes() {}

    public static void addTo(PageRouter router) {
        VersionCache versionCache = new VersionCache();
        OverviewPages.addTo(router, versionCache);
        ExecutionPages.addTo(router, versionCache);
        BatchPages.addTo(router, versionCache);
        SchedulePages.addTo(router);
        MessagePages.addTo(router);
    }
}
