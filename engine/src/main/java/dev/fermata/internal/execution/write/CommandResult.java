package dev.fermata.internal.execution.write;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.transition.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The result of one command.
 *
 * @param snapshot the execution after the transaction; null if it was not found or was busy
 */
public record CommandResult(
        Reply reply, @Nullable Snapshot snapshot, @Nullable Denial denial) {
    public static final CommandResult FENCED = new CommandResult(Reply.FENCED, null);
    static final CommandResult BUSY = new CommandResult(Reply.BUSY, null);
    static final CommandResult NOT_FOUND = new CommandResult(Reply.NOT_FOUND, null);

    public CommandResult(Reply reply, @Nullable Snapshot snapshot) {
        this(reply, snapshot, null);
    }

    public Snapshot after() {
        return requireNonNull(snapshot, "The execution was not read");
    }
}
