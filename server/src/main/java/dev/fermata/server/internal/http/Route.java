package dev.fermata.server.internal.http;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Set;
import java.util.function.Function;

/** One method on one path, with the query parameters that it takes. */
public record Route(
        HandlerType method, String path, Set<String> parameters, Function<Context, HandlerResult> handler) {}
