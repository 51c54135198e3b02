package dev.fermata.server.internal.http;

import java.io.ByteArrayOutputStream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Invocable;
import org.eclipse.jetty.util.thread.Invocable.InvocationType;

/**
 * Reads a request's body without blocking a thread: buffers a small one before its route runs, and discards an unread
 * one afterwards.
 */
final class BodyReceiver {
    private static final int SMALL_BYTES = 16 << 10;

    /** Many clients miss a reply that comes while they are still sending, so a moderately oversized body is drained. */
    private static final long MAX_DISCARDED_BYTES = 2L * Body.LIMIT_BYTES;

    private final Request request;
    private ByteArrayOutputStream buffered = new ByteArrayOutputStream(0);
    private long receivedBytes;
    private boolean isComplete;
    private boolean hasFailed;

    BodyReceiver(Request request) {
        this.request = request;
    }

    void awaitIfSmall(Runnable next) {
        if (request.getLength() > SMALL_BYTES) {
            next.run();
        } else {
            read(SMALL_BYTES, true, next);
        }
    }

    void discardRest(Runnable next) {
        if (hasRestToDiscard()) {
            read(MAX_DISCARDED_BYTES, false, next);
        } else {
            next.run();
        }
    }

    /** A client that sent {@code Expect: 100-continue} sends no body after a rejection. */
    boolean hasRestToDiscard() {
        return !isComplete
                && !hasFailed
                && request.getLength() <= MAX_DISCARDED_BYTES
                && !request.getHeaders().contains(HttpHeader.EXPECT);
    }

    /** Returns and forgets the bytes received so far, which are all of a small body. */
    byte[] takeBuffered() {
        byte[] bytes = buffered.toByteArray();
        buffered = new ByteArrayOutputStream(0);
        return bytes;
    }

    boolean isComplete() {
        return isComplete;
    }

    boolean hasFailed() {
        return hasFailed;
    }

    private void read(long maxBytes, boolean keep, Runnable next) {
        while (!isComplete && !hasFailed && receivedBytes <= maxBytes) {
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                // Jetty runs one such callback at a time, so a route that kept reading inside it would deadlock.
                request.demand(Invocable.from(
                        InvocationType.NON_BLOCKING,
                        () -> request.getComponents().getExecutor().execute(() -> read(maxBytes, keep, next))));
                return;
            }
            hasFailed = Content.Chunk.isFailure(chunk);
            isComplete = chunk.isLast() && !hasFailed;
            receivedBytes += chunk.remaining();
            if (keep) {
                buffered.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
            }
            chunk.release();
        }
        next.run();
    }
}
