package dev.fermata.server.internal.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.Tenant;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One request for a page, with or without a session. */
public final class PageRequestContext {
    private static final int PAGE_ITEMS = 50;
    private static final int BANNER_CHARACTERS = 400;

    /** A second slash or a backslash would make a browser read a host. */
    private static final Pattern LOCAL_PATH = Pattern.compile("/(?!/)[!-~&&[^\\\\]]*");

    private final Site site;
    private final Context context;
    private final SealedCookies cookies;
    private @Nullable BrowserSession session;
    private @Nullable Caller caller;
    private FormValues query = FormValues.NONE;
    private @Nullable FormValues form;

    PageRequestContext(Site site, Context context) {
        this.site = site;
        this.context = context;
        this.cookies = new SealedCookies(site, context);
    }

    /** Apart from the constructor, so that there is a visit on which to show its failure. */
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

    /** The tenant of whoever is signed in. Not for an open route. */
    public Tenant tenant() {
        return site.fermata().tenant(signedIn().orElseThrow().tenant());
    }

    /** Whoever is signed in. Not for an open route. */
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
    public UUID id(String kind) {
        return UrlParts.id(context, kind);
    }

    public String pathPart(String placeholder) {
        return context.pathParam(placeholder);
    }

    /** Fills a template such as {@code inbox/request}, whose parameters are {@code frame} and {@code page}. */
    public Reply render(String template, Object page) {
        Optional<Banner> waiting = isRefresh() ? Optional.empty() : cookies.read(Banner.COOKIE, Banner.class);
        waiting.ifPresent(shown -> cookies.remove(Banner.COOKIE));
        return render(200, template, page, waiting.orElse(null));
    }

    public Reply render(int status, String template, Object page, @Nullable Banner banner) {
        String csrf = session == null ? "" : session.csrf();
        return Html.render(status, template, new PageFrame(caller, csrf, context.path(), query, banner), page);
    }

    /** A page that says one thing, such as why there is nothing else to show. */
    public Reply renderMessage(int status, String title, String detail) {
        return render(status, "message", new Explanation(title, detail), null);
    }

    /** Goes to a page, which shows the banner once. */
    public Reply redirect(String path, Banner banner) {
        cookies.write(
                Banner.COOKIE,
                new Banner(Text.fit(banner.text(), BANNER_CHARACTERS), banner.isProblem()),
                Duration.ofMinutes(1));
        return Reply.seeOther(path);
    }

    /**
     * Opens a session for someone whom a sign-in method has identified.
     *
     * @param next where to go then; anything but a path of this server leads to the inbox
     */
    public Reply signIn(Caller identified, String next) {
        return open(BrowserSession.of(identified), next);
    }

    Reply open(BrowserSession opened, String next) {
        cookies.write(BrowserSession.COOKIE, opened, BrowserSession.LIFE);
        return Reply.seeOther(LOCAL_PATH.matcher(next).matches() ? next : PageRoutes.HOME);
    }

    /** For what a demo shows to anyone. Another site can point its own name at loopback, and would then read it. */
    public void requireLoopbackHost() {
        if (!Hosts.isLoopback(context.req().getServerName())) {
            throw new NotAllowedException("A demo answers only at localhost or a loopback address.");
        }
    }

    boolean hasCsrfToken() {
        return session != null && session.hasCsrf(form().typed("csrf"));
    }

    /** Whether a page that is already open asks for its own update. */
    public boolean isRefresh() {
        return context.header("HX-Request") != null;
    }
}
