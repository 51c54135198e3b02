package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.ExcludedException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.SignalResult;
import dev.fermata.execution.Started;
import dev.fermata.internal.api.view.ExecutionView;
import dev.fermata.internal.api.view.StartedView;
import dev.fermata.internal.api.view.SuspensionView;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.instance.trace.Traceparents;
import dev.fermata.internal.json.Tombstone;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.Suspension;
import java.util.UUID;
import java.util.function.Function;

/** Turns the write path's results into what the API returns or throws. */
final class ApiResults {
    private record Signalled(SignalResult.Status status, Execution execution) implements SignalResult {}

    private record ActionOutcome(ActionResult.Status status, Suspension suspension) implements ActionResult {}

    private ApiResults() {}

    static <T> Started<T> toStart(CommandResult result, Function<Snapshot, T> view) {
        return switch (result.reply()) {
            case APPLIED, REPEATED -> new StartedView<>(view.apply(result.after()), result.reply() == Reply.APPLIED);
            case KEY_CONFLICT ->
                throw Tombstone.timeIn(result.after().execution().state()).isPresent()
                        ? KeyConflictException.ofErased()
                        : new KeyConflictException();
            case TOO_LATE, REFUSED, FENCED, FULL, NOT_ALLOWED, DENIED, NOT_FOUND, BUSY -> throw unexpected(result);
        };
    }

    static SignalResult toSignal(CommandResult result, SignalRequest request, UUID executionId) {
        SignalResult.Status status = switch (result.reply()) {
            case APPLIED -> SignalResult.Status.ACCEPTED;
            case REPEATED -> request.key().isPresent() ? SignalResult.Status.REPEATED : SignalResult.Status.ACCEPTED;
            case TOO_LATE -> SignalResult.Status.ENDED;
            case REFUSED -> SignalResult.Status.NOT_AWAITED;
            case FULL -> SignalResult.Status.TOO_MANY_SIGNALS;
            case NOT_FOUND -> throw new NotFoundException(text("notFound.execution", executionId));
            case FENCED, KEY_CONFLICT, NOT_ALLOWED, DENIED, BUSY -> throw unexpected(result);
        };
        Traceparents.linkCallerTo(result.after().execution().origin());
        return new Signalled(status, new ExecutionView(result.after().execution()));
    }

    static ActionResult toAction(UUID id, CommandResult result) {
        ActionResult.Status status = switch (result.reply()) {
            case APPLIED -> ActionResult.Status.ACCEPTED;
            case REPEATED -> ActionResult.Status.REPEATED;
            case TOO_LATE -> ActionResult.Status.TOO_LATE;
            case REFUSED -> ActionResult.Status.ALREADY_CLOSED;
            case DENIED -> statusOf(requireNonNull(result.denial()));
            case NOT_FOUND -> throw new NotFoundException(text("notFound.suspension", id));
            case FENCED, KEY_CONFLICT, FULL, NOT_ALLOWED, BUSY -> throw unexpected(result);
        };
        Traceparents.linkCallerTo(result.after().execution().origin());
        return new ActionOutcome(status, new SuspensionView(result.after().suspension(id)));
    }

    static IllegalStateException unexpected(CommandResult result) {
        return new IllegalStateException("The command cannot have the result " + result.reply());
    }

    private static ActionResult.Status statusOf(Denial denial) {
        return switch (denial.kind()) {
            case STALE_VIEW -> ActionResult.Status.STALE_VIEW;
            case CLAIMED -> ActionResult.Status.CLAIMED;
            case ALREADY_DECIDED -> ActionResult.Status.ALREADY_DECIDED;
            case NOT_ASKED, NOT_ALLOWED -> throw new NotAllowedException(denial.localizable());
            case EXCLUDED -> throw new ExcludedException(denial.localizable());
            case INVALID, UNCHECKED -> throw new InvalidInputException(denial.localizable());
        };
    }
}
