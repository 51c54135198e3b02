package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fermata.error.Localizable;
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
 * Collects the pages' routes and guards them. A cross-site POST reaches no handler, and a POST that needs a session
 * also needs that session's CSRF token. An exception becomes an error page.
 */
public final class PageRouter implements PageRoutes {
    /** Who may reach a page. */
    public enum Access {
        OPEN,
        SIGNED_IN,
        ADMIN
    }

    /** A link on the sign-in page. */
    public record Link(Localizable label, String path) {}

    private final Site site;
    private final List<Route> pages = new ArrayList<>();
    private final List<Link> signInMethods = new ArrayList<>();
    private final List<Link> openLinks = new ArrayList<>();

    public PageRouter(Site site) {
        this.site = site;
    }

    public void get(String path, Function<PageCall, Reply> handler) {
        get(Access.SIGNED_IN, path, handler);
    }

    public void post(String path, Function<PageCall, Reply> handler) {
        post(Access.SIGNED_IN, path, handler);
    }

    public void get(Access access, String path, Function<PageCall, Reply> handler) {
        add(HandlerType.GET, access, path, handler);
    }

    public void post(Access access, String path, Function<PageCall, Reply> handler) {
        add(HandlerType.POST, access, path, handler);
    }

    /** The path is opened with the parameter {@code next}, which it must pass to {@link PageCall#signIn}. */
    public void addSignInMethod(Localizable label, String path) {
        signInMethods.add(new Link(label, path));
    }

    /** Links a page that needs no session from the sign-in page. */
    public void addOpenLink(Localizable label, String path) {
        openLinks.add(new Link(label, path));
    }

    @Override
    public List<Route> routes() {
        return List.copyOf(pages);
    }

    @Override
    public Reply notFound(Context context) {
        return serve(
                context,
                call -> call.renderMessage(404, text("page.error.notFound"), text("page.error.notFoundAdvice")));
    }

    List<Link> signInMethods() {
        return List.copyOf(signInMethods);
    }

    List<Link> openLinks() {
        return List.copyOf(openLinks);
    }

    /** Adds a static file, for which the session is not read. */
    void file(String path, Reply file) {
        pages.add(new Route(HandlerType.GET, path, Set.of(), context -> file));
    }

    private void add(HandlerType method, Access access, String path, Function<PageCall, Reply> handler) {
        boolean isPost = method.equals(HandlerType.POST);
        Route route = new Route(
                method,
                path,
                Set.of(),
                context -> serve(context, call -> {
                    if (isPost && isFromAnotherSite(context)) {
                        throw new NotAllowedException(text("page.error.crossSite"));
                    }
                    if (access != Access.OPEN && call.signedIn().isEmpty()) {
                        return redirectToSignIn(call, context, path, isPost);
                    }
                    if (access == Access.ADMIN && !call.actor().hasRole(Role.ADMIN)) {
                        throw new NotAllowedException(text("page.error.adminsOnly"));
                    }
                    if (access != Access.OPEN && isPost && !call.hasCsrfToken()) {
                        throw new NotAllowedException(text("page.error.staleForm"));
                    }
                    return handler.apply(call);
                }));
        pages.add(route);
    }

    private Reply serve(Context context, Function<PageCall, Reply> handler) {
        PageCall call = new PageCall(site, context);
        try {
            call.begin();
            return handler.apply(call);
        } catch (RuntimeException e) {
            ProblemException problem = ExceptionMapper.problemOf(e, context);
            int status = problem.reply().status();
            return call.renderMessage(status, title(status), problem.detail());
        }
    }

    private static Localizable title(int status) {
        return switch (status) {
            case 403 -> text("page.error.forbidden");
            case 404 -> text("page.error.notFound");
            case 500 -> text("page.error.internal");
            case 503 -> text("page.error.unavailable");
            default -> text("page.error.other");
        };
    }

    private Reply redirectToSignIn(PageCall call, Context context, String route, boolean isPost) {
        if (call.isRefresh()) {
            return Reply.of(401, "text/plain; charset=utf-8", "").withHeader("HX-Refresh", "true");
        }
        if (isPost) {
            return call.redirect(
                    SignInPages.leadingTo(pageOfForm(route, context.path())),
                    Banner.problem(text("page.error.sessionEnded")));
        }
        String next = context.path() + (context.queryString() == null ? "" : "?" + context.queryString());
        return Reply.seeOther(SignInPages.leadingTo(next));
    }

    /**
     * Derives a form's page from its target, which is that page or below it. The referrer policy hides the page's path.
     */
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
