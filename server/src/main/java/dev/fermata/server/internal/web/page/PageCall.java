package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.Tenant;
import dev.fermata.error.Localizable;
import dev.fermata.error.NotAllowedException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.Text;
import dev.fermata.page.PageRequest;
import dev.fermata.server.Caller;
import dev.fermata.server.internal.http.Body;
import dev.fermata.server.internal.http.Exchange;
import dev.fermata.server.internal.http.Hosts;
import dev.fermata.server.internal.http.PageRoutes;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.UrlParts;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One HTTP request for a page, with or without a session, and the ways to answer it. */
public final class PageCall {
    private static final int PAGE_ITEMS = 50;
    private static final int BANNER_CHARACTERS = 400;

    /** A second slash or a backslash would make a browser read the rest as a host. */
    private static final Pattern LOCAL_PATH = Pattern.compile("/(?!/)[!-~&&[^\\\\]]*");

    private static final String BANNER_COOKIE = "notice";

    /** A banner on its way through a redirect. */
    private record BannerCookie(String text, boolean isProblem) {}

    private final Site site;
    private final Context context;
    private final SealedCookies cookies;
    private @Nullable BrowserSession session;
    private @Nullable Caller caller;
    private FormValues query = FormValues.NONE;
    private @Nullable FormValues form;

    PageCall(Site site, Context context) {
        this.site = site;
        this.context = context;
        this.cookies = new SealedCookies(site, context);
    }

    /** Separate from the constructor, so that there is a call with which to render its failure. */
    void begin() {
        session = cookies.read(BrowserSession.COOKIE, BrowserSession.class).orElse(null);
        caller = session == null ? null : session.caller(site.authenticator()).orElse(null);
        signedIn().ifPresent(Exchange.of(context.req())::setCaller);
        query = FormValues.parse(requireNonNullElse(context.queryString(), ""));
    }

    public Site site() {
        return site;
    }

    public SealedCookies cookies() {
        return cookies;
    }

    public Optional<Caller> signedIn() {
        return Optional.ofNullable(caller);
    }

    /** The signed-in user's tenant. Not for an open route. */
    public Tenant tenant() {
        return site.fermata().tenant(signedIn().orElseThrow().tenant());
    }

    /** The signed-in user. Not for an open route. */
    public Actor actor() {
        return signedIn().orElseThrow().actor();
    }

    public FormValues query() {
        return query;
    }

    public FormValues form() {
        if (form == null) {
            form = FormValues.parse(Body.readText(context.req()));
        }
        return form;
    }

    /** The page of a list that the query's {@code cursor} names. */
    public PageRequest page() {
        PageRequest first = PageRequest.first(PAGE_ITEMS);
        return query.text("cursor").map(first::after).orElse(first);
    }

    /** See {@link UrlParts#id}. */
    public UUID id(Function<String, Localizable> notFound) {
        return UrlParts.id(context, notFound);
    }

    public String pathPart(String placeholder) {
        return context.pathParam(placeholder);
    }

    /** Renders a template such as {@code inbox/request}, whose parameters are {@code frame} and {@code page}. */
    public Reply render(String template, Object page) {
        Optional<Banner> banner = isRefresh()
                ? Optional.empty()
                : cookies.read(BANNER_COOKIE, BannerCookie.class)
                        .map(cookie -> new Banner(text("label.verbatim", cookie.text()), cookie.isProblem()));
        banner.ifPresent(shown -> cookies.remove(BANNER_COOKIE));
        return render(200, template, page, banner.orElse(null));
    }

    public Reply render(int status, String template, Object page, @Nullable Banner banner) {
        return Html.render(status, template, frame(banner), page);
    }

    /** Renders a page with only a title and a message, such as an error page. */
    public Reply renderMessage(int status, Localizable title, Localizable detail) {
        return render(status, "message", new Explanation(title, detail), null);
    }

    /** Redirects to a page, which shows the banner once. */
    public Reply redirect(String path, Banner banner) {
        String text = Text.truncate(frame(null).translate(banner.text()), BANNER_CHARACTERS);
        cookies.write(BANNER_COOKIE, new BannerCookie(text, banner.isProblem()), Duration.ofMinutes(1));
        return Reply.seeOther(path);
    }

    /**
     * Starts a session for a user whom a sign-in method has identified.
     *
     * @param next where to redirect to; anything but a path of this server leads to the inbox
     */
    public Reply signIn(Caller identified, String next) {
        return startSession(BrowserSession.of(identified), next);
    }

    Reply startSession(BrowserSession started, String next) {
        cookies.write(BrowserSession.COOKIE, started, BrowserSession.LIFETIME);
        return Reply.seeOther(LOCAL_PATH.matcher(next).matches() ? next : PageRoutes.HOME);
    }

    /** Guards a demo's open pages against DNS rebinding, by which another site could read them. */
    public void requireLoopbackHost() {
        if (!Hosts.isLoopback(context.req().getServerName())) {
            throw new NotAllowedException(text("page.error.demoHost"));
        }
    }

    boolean hasCsrfToken() {
        return session != null && session.hasCsrf(form().typed("csrf"));
    }

    /** Whether an open page is polling for its own update. */
    public boolean isRefresh() {
        return context.header("HX-Request") != null;
    }

    private PageFrame frame(@Nullable Banner banner) {
        return new PageFrame(caller, session == null ? "" : session.csrf(), context.path(), query, banner);
    }
}
