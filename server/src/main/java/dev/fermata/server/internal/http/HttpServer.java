package dev.fermata.server.internal.http;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.fermata.error.FermataException;
import dev.fermata.internal.background.Threads;
import dev.fermata.server.Capacity;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.JettyConfig;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves the API and the pages with Javalin. */
public final class HttpServer implements AutoCloseable {
    static final int HEADER_BYTES = 16 << 10;

    private static final int SHUTDOWN_GRACE_SECONDS = 10;
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);
    private static final int ACCEPT_QUEUE = 1_024;

    /**
     * How the server listens and stops.
     *
     * @param shutdownDelay how long it keeps serving after its readiness probe has begun to fail
     */
    public record Settings(String host, int port, Capacity capacity, Duration shutdownDelay) {}

    private final Dispatcher dispatcher = new Dispatcher();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Settings settings;
    private final ServerState serverState;
    private final RequestLimits limits;
    private final Admission admission;
    private final Javalin javalin;

    private HttpServer(Settings settings, Router router, PageRoutes pages) {
        this.settings = settings;
        serverState = router.serverState();
        limits = new RequestLimits(settings.capacity(), serverState.rejectionCounts());
        admission = new Admission(limits);
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            configureJetty(config.jetty);
            addRoutes(config, router, pages);
        });
    }

    public static HttpServer start(Settings settings, Router router, PageRoutes pages) {
        HttpServer server = new HttpServer(settings, router, pages);
        try {
            server.javalin.start();
        } catch (JavalinException e) {
            String reason = reason(Throwables.getRootCause(e));
            throw new FermataException(
                    "Cannot listen on " + settings.host() + ":" + settings.port() + ": " + reason
                            + ". Choose another host or port.",
                    e);
        }
        return server;
    }

    public int port() {
        return javalin.port();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            serverState.beginClosing();
            boolean isInterrupted = !awaitShutdownDelay();
            var drained = admission.shutdown().copy();
            dispatcher.cutWaitsShort();
            drained.completeOnTimeout(null, SHUTDOWN_GRACE_SECONDS, TimeUnit.SECONDS)
                    .join();
            javalin.stop();
            serverState.endClosing();
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean awaitShutdownDelay() {
        try {
            Thread.sleep(settings.shutdownDelay().toMillis());
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    private static String reason(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "the host is unknown");
        return message.contains("already in use") ? "another program is using that port" : message;
    }

    private void configureJetty(JettyConfig jetty) {
        QueuedThreadPool threads = new QueuedThreadPool(limits.threads()) {
            private final ThreadFactory factory = Threads.forPool("http");

            @Override
            public Thread newThread(Runnable task) {
                Thread thread = factory.newThread(task);
                thread.setDaemon(isDaemon());
                return thread;
            }
        };
        threads.setName("fermata-http");
        jetty.threadPool = threads;
        jetty.addConnector((server, http) -> {
            ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
            connector.setHost(settings.host());
            connector.setPort(settings.port());
            connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
            connector.setAcceptQueueSize(ACCEPT_QUEUE);
            connector.addEventListener(limits);
            return connector;
        });
        jetty.modifyServer(server -> {
            server.insertHandler(admission);
            server.setErrorHandler(new JettyErrors());
        });
        jetty.modifyHttpConfiguration(http -> {
            http.setRequestHeaderSize(HEADER_BYTES);
            // The cache would cost each connection about 100 KB, and confuse tokens that differ only in letter case.
            http.setHeaderCacheSize(0);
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
                                : ExceptionMapper.replyToUnmatched(unmatched, context))
                        .writeTo(context));
        config.routes.exception(
                Exception.class,
                (failure, context) -> ExceptionMapper.replyTo(failure, context).writeTo(context));
    }
}
