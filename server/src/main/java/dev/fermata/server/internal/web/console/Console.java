package dev.fermata.server.internal.web.console;

import dev.fermata.server.internal.web.page.PageRouter;

/** Every page of the console. */
public final class Console {
    private Console() {}

    public static void addTo(PageRouter router) {
        Catalogue catalogue = new Catalogue();
        OverviewPages.addTo(router, catalogue);
        ExecutionPages.addTo(router, catalogue);
        BatchPages.addTo(router, catalogue);
        SchedulePages.addTo(router);
        MessagePages.addTo(router);
    }
}
