package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;

import dev.fermata.server.Caller;
import dev.fermata.server.internal.http.Reply;
import java.util.List;

/** Signing in with a token, and signing out. */
public final class SignInPages {
    public static final String PATH = "/sign-in";

    public record DemoUser(String token, Caller caller) {}

    public record Choices(
            String next, List<PageRouter.Link> methods, List<DemoUser> demoUsers, List<PageRouter.Link> openLinks) {}

    private SignInPages() {}

    public static void addTo(PageRouter router) {
        router.get(PageRouter.Access.OPEN, PATH, call -> {
            requireLoopbackForDemo(call);
            return call.render("signIn", choices(router, call, call.query()));
        });
        router.post(PageRouter.Access.OPEN, PATH, call -> {
            requireLoopbackForDemo(call);
            return signIn(router, call);
        });
        router.post("/sign-out", call -> {
            call.cookies().remove(BrowserSession.COOKIE);
            return call.redirect(PATH, Banner.success(text("page.signIn.signedOut")));
        });
    }

    /** The URL of the sign-in page, which afterwards redirects to {@code next}, or to the inbox if that is empty. */
    public static String leadingTo(String next) {
        return next.isEmpty() ? PATH : PATH + "?next=" + Format.inUrl(next);
    }

    private static void requireLoopbackForDemo(PageCall call) {
        if (!call.site().demoTokens().isEmpty()) {
            call.requireLoopbackHost();
        }
    }

    private static Reply signIn(PageRouter router, PageCall call) {
        return call.form()
                .text("token")
                .filter(token -> call.site().authenticator().authenticate(token).isPresent())
                .map(token -> call.startSession(
                        BrowserSession.ofToken(token), call.form().typed("next")))
                .orElseGet(() -> call.render(
                        403,
                        "signIn",
                        choices(router, call, call.form()),
                        Banner.problem(text("page.signIn.invalidToken"))));
    }

    private static Choices choices(PageRouter router, PageCall call, FormValues values) {
        Site site = call.site();
        List<DemoUser> demoUsers = site.demoTokens().stream()
                .flatMap(token ->
                        site.authenticator().authenticate(token).map(caller -> new DemoUser(token, caller)).stream())
                .toList();
        return new Choices(values.typed("next"), router.signInMethods(), demoUsers, router.openLinks());
    }
}
