package dev.fermata.server.internal.http;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.fermata.Fermata;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Collects routes and their OpenAPI description.
 *
 * <p>A pattern is a path below {@link #API}, followed by every query parameter that the route takes: {@code
 * /executions/{id}/history?limit&cursor}. Its handler runs only for an authenticated caller, and only if the request
 * has no other parameter.
 */
public final class Router {
    public static final String API = "/api/v1";

    private static final Splitter PATTERN_PARTS = Splitter.on(CharMatcher.anyOf("?&"));

    private final Fermata fermata;
    private final Authenticator authenticator;
    private final List<Route> routes = new ArrayList<>();
    private final OpenApiDocument document = new OpenApiDocument();
    private final ServerState serverState = new ServerState();

    public Router(Fermata fermata, Authenticator authenticator) {
        this.fermata = fermata;
        this.authenticator = authenticator;
    }

    /** Adds the paths and components of a YAML file in the resource folder {@code dev/fermata/server/openapi}. */
    public void describedIn(String file) {
        document.include(file);
    }

    public void get(String pattern, Function<Request, HandlerResult> handler) {
        add(HandlerType.GET, pattern, handler);
    }

    public void post(String pattern, Function<Request, HandlerResult> handler) {
        add(HandlerType.POST, pattern, handler);
    }

    public void add(HandlerType method, String pattern, Function<Request, HandlerResult> handler) {
        addAuthenticated(method, API + pattern, authenticator, handler);
    }

    /** Adds a GET outside {@link #API}, which {@linkplain MonitorTokenCache monitors} can reach in an outage too. */
    public void getForMonitors(String pattern, Function<Request, HandlerResult> handler) {
        addAuthenticated(HandlerType.GET, pattern, new MonitorTokenCache(authenticator), handler);
    }

    private void addAuthenticated(
            HandlerType method,
            String pattern,
            Authenticator routeAuthenticator,
            Function<Request, HandlerResult> handler) {
        List<String> parts = PATTERN_PARTS.splitToList(pattern);
        Set<String> parameters = Set.copyOf(parts.subList(1, parts.size()));
        routes.add(new Route(method, parts.get(0), parameters, context -> {
            Caller caller = BearerToken.callerOf(context, routeAuthenticator);
            Exchange.of(context.req()).setCaller(caller);
            Query query = Query.parse(context.queryString(), parameters);
            return handler.apply(new Request(context, fermata.tenant(caller.tenant()), caller.actor(), query));
        }));
    }

    /** Adds a GET outside {@link #API} that needs no credential. It ignores the query, as probes tend to add one. */
    public void getOpenly(String path, Function<Context, HandlerResult> handler) {
        routes.add(new Route(HandlerType.GET, path, Set.of(), handler));
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    public ServerState serverState() {
        return serverState;
    }

    public OpenApiDocument document() {
        return document;
    }
}
