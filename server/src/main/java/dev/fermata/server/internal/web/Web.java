package dev.fermata.server.internal.web;

import dev.fermata.server.internal.http.PageRoutes;
import dev.fermata.server.internal.web.page.Assets;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.SignInPages;
import dev.fermata.server.internal.web.page.Site;

/** Every group of pages that the server has. */
public final class Web {
    private Web() {}

    public static PageRouter of(Site site) {
        PageRouter router = new PageRouter(site);
        Assets.addTo(router);
        SignInPages.addTo(router);
        router.get(PageRoutes.HOME, visit -> visit.render("inbox/inbox", ""));
        return router;
    }
}
