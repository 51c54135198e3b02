package dev.fermata.internal.write;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.ballot.Denial;
import dev.fermata.internal.transition.Reply;
import dev.fermata.internal.transition.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one stimulus.
 *
 * @param snapshot the execution after the transaction; null if it was not found or was busy
 */
public record Result(
        Reply reply, @Nullable Snapshot snapshot, @Nullable Denial denial) {
    public static final Result FENCED = new Result(Reply.FENCED, null);
    static final Result BUSY = new Result(Reply.BUSY, null);
    static final Result NOT_FOUND = new Result(Reply.NOT_FOUND, null);

    public Result(Reply reply, @Nullable Snapshot snapshot) {
        this(reply, snapshot, null);
    }

    public Snapshot after() {
        return requireNonNull(snapshot, "The execution was not read");
    }
}
