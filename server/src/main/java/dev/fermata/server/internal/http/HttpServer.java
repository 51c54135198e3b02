package dev.fermata.server.internal.http;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.fermata.error.FermataException;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.JettyConfig;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.server.handler.GracefulHandler;

/** Serves the API and the pages with Javalin. */
public final class HttpServer implements AutoCloseable {
    static final int HEADER_BYTES = 16 << 10;

    private static final int SHUTDOWN_GRACE_SECONDS = 10;

    private final Dispatcher dispatcher = new Dispatcher();
    private final GracefulHandler requestsInFlight = new GracefulHandler();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Javalin javalin;

    private HttpServer(Router router, PageRoutes pages) {
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            configureJetty(config.jetty);
            addRoutes(config, router, pages);
        });
    }

    public static HttpServer start(String host, int port, Router router, PageRoutes pages) {
        HttpServer server = new HttpServer(router, pages);
        try {
            server.javalin.start(host, port);
        } catch (JavalinException e) {
            String reason = reason(Throwables.getRootCause(e));
            throw new FermataException(
                    "Cannot listen on " + host + ":" + port + ": " + reason + ". Choose another host or port.", e);
        }
        return server;
    }

    public int port() {
        return javalin.port();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            var drained = requestsInFlight.shutdown().copy();
            dispatcher.cutWaitsShort();
            drained.completeOnTimeout(null, SHUTDOWN_GRACE_SECONDS, TimeUnit.SECONDS)
                    .join();
            javalin.stop();
        }
    }

    private static String reason(Throwable failure) {
        String words = Objects.requireNonNullElse(failure.getMessage(), "the host is unknown");
        return words.contains("already in use") ? "another program is using that port" : words;
    }

    private void configureJetty(JettyConfig jetty) {
        jetty.modifyServer(server -> {
            server.insertHandler(requestsInFlight);
            server.setErrorHandler(new JettyErrors());
        });
        jetty.modifyHttpConfiguration(http -> {
            http.setRequestHeaderSize(HEADER_BYTES);
            // Otherwise a token is taken for an earlier one on its connection that differs only in letter case.
            http.setHeaderCacheCaseSensitive(true);
        });
    }

    private void addRoutes(JavalinConfig config, Router router, PageRoutes pages) {
        for (Route route : Iterables.concat(router.routes(), pages.routes())) {
            Handler handler = context -> dispatcher.dispatch(route, context);
            config.routes.addHttpHandler(route.method(), route.path(), handler);
            if (route.method().equals(HandlerType.GET)) {
                // Left to itself, Javalin answers every HEAD with 200, and a probe would think all is well.
                config.routes.head(route.path(), handler);
            }
        }
        config.http.prefer405over404 = true;
        config.routes.exception(
                HttpResponseException.class,
                (unmatched, context) -> (PageRoutes.isWanted(context)
                                ? pages.notFound(context)
                                : Failures.replyToUnmatched(unmatched, context))
                        .writeTo(context));
        config.routes.exception(
                Exception.class,
                (failure, context) -> Failures.replyTo(failure, context).writeTo(context));
    }
}
