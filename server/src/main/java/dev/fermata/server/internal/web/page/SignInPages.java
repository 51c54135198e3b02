package dev.fermata.server.internal.web.page;

import dev.fermata.server.Caller;
import dev.fermata.server.internal.http.Reply;
import java.util.List;

/** Signing in with a token, and signing out. */
public final class SignInPages {
    public static final String PATH = "/sign-in";

    public record OneClick(String token, Caller caller) {}

    public record Choices(
            String next,
            List<PageRouter.SignInMethod> methods,
            List<OneClick> oneClicks,
            List<PageRouter.Aside> asides) {}

    private SignInPages() {}

    public static void addTo(PageRouter router) {
        router.get(PageRouter.Access.OPEN, PATH, context -> {
            guardDemo(context);
            return context.render("signIn", choices(router, context, context.query()));
        });
        router.post(PageRouter.Access.OPEN, PATH, context -> {
            guardDemo(context);
            return signIn(router, context);
        });
        router.post("/sign-out", context -> {
            context.cookies().remove(BrowserSession.COOKIE);
            return context.redirect(PATH, Banner.done("You have signed out."));
        });
    }

    /** The sign-in page, which then goes on to a path of this server, or to the inbox if that is empty. */
    public static String leadingTo(String next) {
        return next.isEmpty() ? PATH : PATH + "?next=" + Format.inUrl(next);
    }

    private static void guardDemo(PageRequestContext context) {
        if (!context.site().demoTokens().isEmpty()) {
            context.requireLoopbackHost();
        }
    }

    private static Reply signIn(PageRouter router, PageRequestContext context) {
        return context.form()
                .text("token")
                .filter(token ->
                        context.site().authenticator().authenticate(token).isPresent())
                .map(token -> context.open(
                        BrowserSession.ofToken(token), context.form().typed("next")))
                .orElseGet(() -> context.render(
                        403,
                        "signIn",
                        choices(router, context, context.form()),
                        Banner.problem("That token is not valid. It may have been revoked.")));
    }

    private static Choices choices(PageRouter router, PageRequestContext context, FormValues values) {
        Site site = context.site();
        List<OneClick> oneClicks = site.demoTokens().stream()
                .flatMap(token ->
                        site.authenticator().authenticate(token).map(caller -> new OneClick(token, caller)).stream())
                .toList();
        return new Choices(values.typed("next"), router.signInMethods(), oneClicks, router.asides());
    }
}
