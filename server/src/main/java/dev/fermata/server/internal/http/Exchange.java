package dev.fermata.server.internal.http;

import static java.util.Objects.requireNonNull;

import dev.fermata.server.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Tracks what one request holds of the {@link RequestLimits}. It holds a bulkhead's permit only while the server works
 * on it. While it waits for its client or for an approval, it counts against another limit instead.
 */
public final class Exchange extends Request.Wrapper {
    private static final String ATTRIBUTE = Exchange.class.getName();

    private final RequestLimits limits;
    private final Bulkhead bulkhead;
    private final EndPoint connection;
    private final BodyReceiver bodyReceiver;
    private final List<Runnable> releaseAfterHandler = new ArrayList<>();
    private Object caller;
    private Bulkhead.@Nullable Ticket ticket;
    private long replyBytes;
    private boolean isExport;
    private volatile Runnable releaseAfterReply = () -> {};

    Exchange(Request request, RequestLimits limits) {
        super(request);
        this.limits = limits;
        this.bulkhead =
                limits.bulkheadFor(request.getMethod(), request.getHttpURI().getPath());
        this.connection = request.getConnectionMetaData().getConnection().getEndPoint();
        this.bodyReceiver = new BodyReceiver(request);
        this.caller = mailLinkPath();
    }

    public static Exchange of(HttpServletRequest request) {
        return (Exchange) request.getAttribute(ATTRIBUTE);
    }

    /** Sets whose share the request counts against. All anonymous callers have one share together. */
    public void setCaller(Caller known) {
        caller = List.of(known.tenant(), known.actor().id());
    }

    @Override
    public @Nullable Object getAttribute(String name) {
        return ATTRIBUTE.equals(name) ? this : super.getAttribute(name);
    }

    /** Keeps the servlet container from closing a connection whose body will still be drained. */
    @Override
    public boolean consumeAvailable() {
        return bodyReceiver.hasRestToDiscard() || super.consumeAvailable();
    }

    void serve(Request.Handler routes, Response response, Callback callback) {
        Callback completion = Callback.from(() -> end(callback), failure -> {
            releaseAll();
            limits.idleConnections.add(connection, 1);
            callback.failed(failure);
        });
        bodyReceiver.awaitIfSmall(() -> {
            if (bodyReceiver.hasFailed()) {
                Body.incomplete().reply().writeTo(response, completion);
                return;
            }
            limits.idleConnections.remove(connection);
            bulkhead.enter(
                    credential(),
                    getComponents(),
                    granted -> handle(granted, routes, response, completion),
                    rejection -> {
                        limits.idleConnections.add(connection, 1);
                        rejection.writeTo(response, completion);
                    });
        });
    }

    BodyReceiver bodyReceiver() {
        return bodyReceiver;
    }

    /**
     * A decision's body counts against its quota only once it has arrived, so that slow clients cannot block decisions.
     */
    void beginUpload(long bytes) {
        if (limits.isForDecisions(bulkhead)) {
            limits.decisionUploads.add(connection, bytes);
            exchangePermitFor(() -> limits.decisionUploads.remove(connection));
        } else {
            exchangePermitFor(limits.bodies.acquire(caller, bytes));
        }
    }

    void endUpload(long bytes) {
        if (limits.isForDecisions(bulkhead)) {
            limits.decisionUploads.remove(connection);
            releaseAfterHandler.add(limits.decisionBodies.acquire(caller, bytes));
        }
    }

    void beginExport() {
        exchangePermitFor(limits.exports.acquire(caller, 1));
        isExport = true;
    }

    void beginLongPoll(int permits) {
        releaseAfterReply = limits.longPolls.acquire(caller, permits);
    }

    void setReplyBytes(long bytes) {
        replyBytes = bytes;
    }

    /** Authentication itself needs a permit, so permits are shared out by the unverified credential. */
    private String credential() {
        String header = getHeaders().get(HttpHeader.AUTHORIZATION);
        header = header == null ? getHeaders().get(HttpHeader.COOKIE) : header;
        return header == null ? mailLinkPath() : header;
    }

    /** A mail link's path serves as its holder's credential. Empty for any other request. */
    private String mailLinkPath() {
        String path = getHttpURI().getPath();
        return path.startsWith("/link/") ? path : "";
    }

    private void handle(Bulkhead.Ticket granted, Request.Handler routes, Response response, Callback completion) {
        ticket = granted;
        try {
            if (!routes.handle(this, new SlowReaderDetector(response), completion)) {
                Response.writeError(this, response, completion, Problem.NOT_FOUND.status());
            }
        } catch (Throwable failure) {
            completion.failed(failure);
        } finally {
            granted.release();
            releaseAfterHandler.forEach(Runnable::run);
        }
    }

    private void exchangePermitFor(Runnable release) {
        releaseAfterHandler.add(release);
        requireNonNull(ticket).release();
    }

    private void end(Callback callback) {
        releaseAll();
        limits.idleConnections.add(connection, 1);
        bodyReceiver.discardRest(callback::succeeded);
    }

    private void releaseAll() {
        Runnable release = releaseAfterReply;
        releaseAfterReply = () -> {};
        release.run();
        limits.slowReaders.remove(connection);
    }

    /** Detects a write that the client does not accept at once, and that is therefore about to block its thread. */
    private final class SlowReaderDetector extends Response.Wrapper {
        SlowReaderDetector(Response response) {
            super(Exchange.this, response);
        }

        @Override
        public void write(boolean last, @Nullable ByteBuffer bytes, Callback callback) {
            AtomicBoolean isWritten = new AtomicBoolean();
            super.write(last, bytes, Callback.from(() -> isWritten.set(true), callback));
            if (!isWritten.get() && !isExport) {
                limits.slowReaders.add(connection, replyBytes);
                requireNonNull(ticket).release();
                if (last && isWritten.get()) {
                    // The exchange has ended meanwhile, before there was an entry to remove.
                    limits.slowReaders.remove(connection);
                }
            }
        }
    }
}
