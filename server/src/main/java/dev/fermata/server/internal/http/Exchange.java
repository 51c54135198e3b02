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
 * One request's way through the server's {@link RequestLimits}. It has a seat only while the server works on it. Whenever it
 * waits for its client or for an approval, it counts against another limit instead.
 */
public final class Exchange extends Request.Wrapper {
    private static final String ATTRIBUTE = Exchange.class.getName();

    private final RequestLimits room;
    private final Bulkhead lane;
    private final EndPoint connection;
    private final BodyReceiver arrival;
    private final List<Runnable> heldByThread = new ArrayList<>();
    private Object caller;
    private Bulkhead.@Nullable Ticket ticket;
    private long answerBytes;
    private boolean isExport;
    private volatile Runnable heldUntilAnswered = () -> {};

    Exchange(Request request, RequestLimits room) {
        super(request);
        this.room = room;
        this.lane = room.laneOf(request.getMethod(), request.getHttpURI().getPath());
        this.connection = request.getConnectionMetaData().getConnection().getEndPoint();
        this.arrival = new BodyReceiver(request);
        this.caller = mailedLink();
    }

    public static Exchange of(HttpServletRequest request) {
        return (Exchange) request.getAttribute(ATTRIBUTE);
    }

    /** Says whose share it counts against. All who are not known have one share between them. */
    public void isFrom(Caller known) {
        caller = List.of(known.tenant(), known.actor().id());
    }

    @Override
    public @Nullable Object getAttribute(String name) {
        return ATTRIBUTE.equals(name) ? this : super.getAttribute(name);
    }

    /** Keeps the servlet container from closing a connection whose body will still be heard out. */
    @Override
    public boolean consumeAvailable() {
        return arrival.hasRestToDiscard() || super.consumeAvailable();
    }

    void serve(Request.Handler routes, Response response, Callback callback) {
        Callback ending = Callback.from(() -> end(callback), failure -> {
            release();
            room.idleConnections.add(connection, 1);
            callback.failed(failure);
        });
        arrival.awaitIfSmall(() -> {
            if (arrival.isBroken()) {
                Body.BROKEN.writeTo(response, ending);
                return;
            }
            room.idleConnections.remove(connection);
            lane.enter(credential(), getComponents(), seat -> work(seat, routes, response, ending), refusal -> {
                room.idleConnections.add(connection, 1);
                refusal.writeTo(response, ending);
            });
        });
    }

    BodyReceiver arrival() {
        return arrival;
    }

    /** A decision's body takes its room only once it is there, so that no slow client can keep decisions out. */
    void beginUpload(long bytes) {
        if (room.isForDecisions(lane)) {
            room.arrivingDecisions.add(connection, bytes);
            tradeSeatFor(() -> room.arrivingDecisions.remove(connection));
        } else {
            tradeSeatFor(room.bodies.take(caller, bytes));
        }
    }

    void endUpload(long bytes) {
        if (room.isForDecisions(lane)) {
            room.arrivingDecisions.remove(connection);
            heldByThread.add(room.decisionBodies.take(caller, bytes));
        }
    }

    void beginExport() {
        tradeSeatFor(room.exports.take(caller, 1));
        isExport = true;
    }

    void beginLongPoll(int places) {
        heldUntilAnswered = room.longPolls.take(caller, places);
    }

    void answersWith(long bytes) {
        answerBytes = bytes;
    }

    /** Checking a credential takes a seat, so seats are shared out by what a request claims. */
    private String credential() {
        String claim = getHeaders().get(HttpHeader.AUTHORIZATION);
        claim = claim == null ? getHeaders().get(HttpHeader.COOKIE) : claim;
        return claim == null ? mailedLink() : claim;
    }

    /** A link stands for its holder. It is empty for any other request. */
    private String mailedLink() {
        String path = getHttpURI().getPath();
        return path.startsWith("/link/") ? path : "";
    }

    private void work(Bulkhead.Ticket seat, Request.Handler routes, Response response, Callback ending) {
        ticket = seat;
        try {
            if (!routes.handle(this, new Departure(response), ending)) {
                Response.writeError(this, response, ending, Problem.NOT_FOUND.status());
            }
        } catch (Throwable failure) {
            ending.failed(failure);
        } finally {
            seat.leave();
            heldByThread.forEach(Runnable::run);
        }
    }

    private void tradeSeatFor(Runnable giveBack) {
        heldByThread.add(giveBack);
        requireNonNull(ticket).leave();
    }

    private void end(Callback callback) {
        release();
        room.idleConnections.add(connection, 1);
        arrival.discardRest(callback::succeeded);
    }

    private void release() {
        Runnable giveBack = heldUntilAnswered;
        heldUntilAnswered = () -> {};
        giveBack.run();
        room.slowReaders.remove(connection);
    }

    /** Notices a write that the client does not take at once, and that is therefore about to block its thread. */
    private final class Departure extends Response.Wrapper {
        Departure(Response response) {
            super(Exchange.this, response);
        }

        @Override
        public void write(boolean last, @Nullable ByteBuffer bytes, Callback callback) {
            AtomicBoolean isTaken = new AtomicBoolean();
            super.write(last, bytes, Callback.from(() -> isTaken.set(true), callback));
            if (!isTaken.get() && !isExport) {
                room.slowReaders.add(connection, answerBytes);
                requireNonNull(ticket).leave();
                if (last && isTaken.get()) {
                    // The exchange has ended meanwhile, too early to take the entry out.
                    room.slowReaders.remove(connection);
                }
            }
        }
    }
}
