package dev.fermata.server.internal.web;

import dev.fermata.server.internal.web.console.ConsoleRoutes;
import dev.fermata.server.internal.web.inbox.InboxPages;
import dev.fermata.server.internal.web.inbox.RequestActions;
import dev.fermata.server.internal.web.inbox.SubstitutePages;
import dev.fermata.server.internal.web.mail.LinkPages;
import dev.fermata.server.internal.web.page.Assets;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.SignInPages;
import dev.fermata.server.internal.web.page.Site;

/** Every group of pages that the server has. */
public final class WebRoutes {
    private WebRoutes() {}

    public static PageRouter of(Site site) {
        PageRouter router = new PageRouter(site);
        Assets.addTo(router);
        SignInPages.addTo(router);
        InboxPages.addTo(router);
        RequestActions.addTo(router);
        LinkPages.addTo(router);
        SubstitutePages.addTo(router);
        ConsoleRoutes.addTo(router);
        return router;
    }
}
