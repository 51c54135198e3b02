package dev.fermata.server.internal.web.page;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fermata.error.NotAllowedException;
import dev.fermata.identity.Role;
import dev.fermata.server.internal.http.ExceptionMapper;
import dev.fermata.server.internal.http.PageRoutes;
import dev.fermata.server.internal.http.ProblemException;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Route;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Collects pages, and guards them. A post from another site reaches no handler, and one that needs a session also needs
 * that session's CSRF token. An exception becomes an error page.
 */
public final class PageRouter implements PageRoutes {
    /** Who may reach a page. */
    public enum Access {
        OPEN,
        SIGNED_IN,
        ADMIN
    }

    /** A link on the sign-in page. It gets the parameter {@code next}, to hand to {@link PageRequestContext#signIn}. */
    public record SignInMethod(String label, String path) {}

    /** A page that the sign-in page points to, for those who need no session. */
    public record Aside(String label, String path) {}

    private final Site site;
    private final List<Route> pages = new ArrayList<>();
    private final List<SignInMethod> signInMethods = new ArrayList<>();
    private final List<Aside> asides = new ArrayList<>();

    public PageRouter(Site site) {
        this.site = site;
    }

    public void get(String path, Function<PageRequestContext, Reply> handler) {
        get(Access.SIGNED_IN, path, handler);
    }

    public void post(String path, Function<PageRequestContext, Reply> handler) {
        post(Access.SIGNED_IN, path, handler);
    }

    public void get(Access access, String path, Function<PageRequestContext, Reply> handler) {
        add(HandlerType.GET, access, path, handler);
    }

    public void post(Access access, String path, Function<PageRequestContext, Reply> handler) {
        add(HandlerType.POST, access, path, handler);
    }

    public void offerSignIn(String label, String path) {
        signInMethods.add(new SignInMethod(label, path));
    }

    public void offerBesideSignIn(String label, String path) {
        asides.add(new Aside(label, path));
    }

    @Override
    public List<Route> routes() {
        return List.copyOf(pages);
    }

    @Override
    public Reply notFound(Context context) {
        return serve(
                context,
                visit -> visit.renderMessage(
                        404, "There is no such page", "Check the address, or start again from the inbox."));
    }

    List<SignInMethod> signInMethods() {
        return List.copyOf(signInMethods);
    }

    List<Aside> asides() {
        return List.copyOf(asides);
    }

    /** Adds a file that is the same for everyone, and so costs no look at the session. */
    void file(String path, Reply file) {
        pages.add(new Route(HandlerType.GET, path, Set.of(), context -> file));
    }

    private void add(HandlerType method, Access access, String path, Function<PageRequestContext, Reply> handler) {
        boolean isPost = method.equals(HandlerType.POST);
        Route route = new Route(
                method,
                path,
                Set.of(),
                context -> serve(context, visit -> {
                    if (isPost && isFromAnotherSite(context)) {
                        throw new NotAllowedException("This form was sent from another site, so nothing was changed.");
                    }
                    if (access != Access.OPEN && visit.signedIn().isEmpty()) {
                        return toSignIn(visit, context, path, isPost);
                    }
                    if (access == Access.ADMIN && !visit.actor().hasRole(Role.ADMIN)) {
                        throw new NotAllowedException("The console is for admins.");
                    }
                    if (access != Access.OPEN && isPost && !visit.hasCsrfToken()) {
                        throw new NotAllowedException(
                                "This form is from an earlier sign-in, so nothing was changed. Go back, reload the page and try again.");
                    }
                    return handler.apply(visit);
                }));
        pages.add(route);
    }

    private Reply serve(Context context, Function<PageRequestContext, Reply> handler) {
        PageRequestContext visit = new PageRequestContext(site, context);
        try {
            visit.begin();
            return handler.apply(visit);
        } catch (RuntimeException e) {
            ProblemException problem = ExceptionMapper.problemOf(e, context);
            int status = problem.reply().status();
            return visit.renderMessage(status, title(status), problem.detail().toString());
        }
    }

    private static String title(int status) {
        return switch (status) {
            case 403 -> "You may not do this";
            case 404 -> "There is no such page";
            case 500 -> "Something went wrong";
            case 503 -> "Try again in a moment";
            default -> "That did not work";
        };
    }

    private Reply toSignIn(PageRequestContext visit, Context context, String route, boolean isPost) {
        if (visit.isRefresh()) {
            return Reply.of(401, "text/plain; charset=utf-8", "").withHeader("HX-Refresh", "true");
        }
        if (isPost) {
            return visit.redirect(
                    SignInPages.leadingTo(pageOfForm(route, context.path())),
                    Banner.problem("Your session has ended, so nothing was changed."));
        }
        String next = context.path() + (context.queryString() == null ? "" : "?" + context.queryString());
        return Reply.seeOther(SignInPages.leadingTo(next));
    }

    /** A form posts to its own page or below it, and the referrer policy keeps that page's path from being sent. */
    private String pageOfForm(String route, String path) {
        int segments = pages.stream()
                .filter(page -> page.method().equals(HandlerType.GET) && (route + "/").startsWith(page.path() + "/"))
                .mapToInt(page -> CharMatcher.is('/').countIn(page.path()))
                .max()
                .orElse(0);
        return Splitter.on('/').splitToStream(path).limit(segments + 1L).collect(Collectors.joining("/"));
    }

    /** Every browser sends one of these headers with a post. A client that sends neither has nobody else's cookies. */
    private boolean isFromAnotherSite(Context context) {
        String relation = context.header("Sec-Fetch-Site");
        if (relation != null) {
            return !relation.equals("same-origin") && !relation.equals("none");
        }
        String origin = context.header(Header.ORIGIN);
        URI publicUrl = site.publicUrl();
        return origin != null
                && !origin.endsWith("://" + context.header(Header.HOST))
                && (publicUrl == null || !origin.equals(publicUrl.toString()));
    }
}
