package dev.fermata.server.internal.http;

import java.io.ByteArrayOutputStream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;

/** Takes in a request's body without a thread: a small one before its route runs, and an unwanted one afterwards. */
final class BodyReceiver {
    private static final int SMALL_BYTES = 16 << 10;

    /** Many clients miss a reply that comes while they still send, so a moderate excess is heard out. */
    private static final long HEARD_OUT_BYTES = 2L * Body.LIMIT_BYTES;

    private final Request request;
    private ByteArrayOutputStream start = new ByteArrayOutputStream(0);
    private long arrived;
    private boolean isWhole;
    private boolean isBroken;

    BodyReceiver(Request request) {
        this.request = request;
    }

    void awaitIfSmall(Runnable then) {
        if (request.getLength() > SMALL_BYTES) {
            then.run();
        } else {
            read(SMALL_BYTES, true, then);
        }
    }

    void discardRest(Runnable then) {
        if (hasRestToDiscard()) {
            read(HEARD_OUT_BYTES, false, then);
        } else {
            then.run();
        }
    }

    /** A client that asks first sends nothing after a refusal. */
    boolean hasRestToDiscard() {
        return !isWhole
                && !isBroken
                && request.getLength() <= HEARD_OUT_BYTES
                && !request.getHeaders().contains(HttpHeader.EXPECT);
    }

    /** Hands over what has arrived so far, which is all of a small body. */
    byte[] takeStart() {
        byte[] bytes = start.toByteArray();
        start = new ByteArrayOutputStream(0);
        return bytes;
    }

    boolean isWhole() {
        return isWhole;
    }

    boolean isBroken() {
        return isBroken;
    }

    private void read(long most, boolean keep, Runnable then) {
        while (!isWhole && !isBroken && arrived <= most) {
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                // Jetty runs one such callback at a time, so a route that read on from within it would wait for ever.
                request.demand(Invocable.from(
                        InvocationType.NON_BLOCKING,
                        () -> request.getComponents().getExecutor().execute(() -> read(most, keep, then))));
                return;
            }
            isBroken = Content.Chunk.isFailure(chunk);
            isWhole = chunk.isLast() && !isBroken;
            arrived += chunk.remaining();
            if (keep) {
                start.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
            }
            chunk.release();
        }
        then.run();
    }
}
