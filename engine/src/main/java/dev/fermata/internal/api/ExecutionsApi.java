package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.fermata.error.Localizable;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.execution.SignalResult;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.api.view.EventView;
import dev.fermata.internal.api.view.ExecutionView;
import dev.fermata.internal.api.view.StartedView;
import dev.fermata.internal.execution.admission.SignalCommands;
import dev.fermata.internal.execution.admission.StartCommands;
import dev.fermata.internal.execution.await.Waiters;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.store.Pages;
import dev.fermata.internal.text.Checks;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.signal.SignalRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One scope's executions. */
record ExecutionsApi(Scope scope) implements Executions {
    private static final Duration WAIT_FOR_WORKER = Duration.ofMillis(500);

    private record Changed(boolean isApplied, ExecutionView execution) implements ExecutionChange {}

    @Override
    public Started<Execution> start(StartRequest request) {
        CommandResult result = scope.write(
                StartCommands.of(scope.tenant(), request, scope.parts().registry()));
        return ApiResults.toStart(result, started -> new ExecutionView(started.execution()));
    }

    @Override
    public Optional<Execution> find(UUID id) {
        return scope.findExecution(id).map(ExecutionView::new);
    }

    @Override
    public Execution get(UUID id) {
        return new ExecutionView(row(id));
    }

    @Override
    public Page<Execution> list(ExecutionQuery query, PageRequest page) {
        return scope.queries().executions(scope.tenant(), query, page).map(ExecutionView::new);
    }

    @Override
    public Page<Event> history(UUID id, PageRequest page) {
        Origin origin = row(id).origin();
        return scope.queries().history(id, page).map(event -> new EventView(origin, event));
    }

    @Override
    public List<Event> history(UUID id) {
        return ImmutableList.copyOf(new Pages<Event>(page -> history(id, page)));
    }

    @Override
    public Execution await(UUID id, Duration timeout, ExecutionStatus... orStatuses) {
        scope.requireNotJoined("await an execution");
        return new ExecutionView(scope.parts().waiters().await(awaited(id, orStatuses), timeout));
    }

    @Override
    public CompletableFuture<Execution> awaitAsync(UUID id, Duration timeout, ExecutionStatus... orStatuses) {
        scope.requireNotJoined("await an execution");
        return scope.parts().waiters().awaitAsync(awaited(id, orStatuses), timeout, ExecutionView::new);
    }

    @Override
    public ExecutionChange cancel(UUID id) {
        return cancelAs(id, null, null);
    }

    @Override
    public ExecutionChange cancel(UUID id, Actor actor, @Nullable String reason) {
        return cancelAs(id, requireNonNull(actor, "actor"), Checks.comment("reason", reason));
    }

    @Override
    public ExecutionChange skipUndo(UUID id, Actor actor, String reason) {
        return skip(id, actor, reason, null);
    }

    @Override
    public ExecutionChange skipUndo(UUID id, Actor actor, String reason, String undoKey) {
        return skip(id, actor, reason, Checks.key("undoKey", undoKey));
    }

    @Override
    public ExecutionChange retry(UUID id) {
        return retryAs(id, null, false);
    }

    @Override
    public ExecutionChange retry(UUID id, Actor actor) {
        return retryAs(id, requireNonNull(actor, "actor"), false);
    }

    @Override
    public ExecutionChange retryFailedItems(UUID id) {
        return retryAs(id, null, true);
    }

    @Override
    public ExecutionChange retryFailedItems(UUID id, Actor actor) {
        return retryAs(id, requireNonNull(actor, "actor"), true);
    }

    @Override
    public ExecutionChange erase(UUID id, Actor by) {
        ExecutionRow execution = row(id);
        if (!requireNonNull(by, "by").hasRole(Role.ADMIN)) {
            throw new NotAllowedException(text("api.denied.erase"));
        }
        // A lock in a caller's transaction is held until they commit, so a live execution is refused without locking
        // it.
        Optional<ExecutionRow> erased = hasEndedWithAncestors(execution)
                ? scope.parts().storage().erasures(scope.joined()).erase(execution, by.id())
                : Optional.empty();
        return new Changed(erased.isPresent(), new ExecutionView(erased.orElseGet(() -> row(id))));
    }

    @Override
    public SignalResult signal(UUID id, SignalRequest signal) {
        return signal(row(id), signal);
    }

    @Override
    public SignalResult signal(String workflow, String key, SignalRequest signal) {
        return signal(rowByKey(workflow, key).orElseThrow(() -> SignalCommands.noSuchKey(workflow, key)), signal);
    }

    @Override
    public Started<SignalResult> signalOrStart(StartRequest request, SignalRequest signal) {
        // The start is checked even if it is not needed, so that a refusal does not reveal which keys are in use.
        Command.Start start =
                StartCommands.of(scope.tenant(), request, scope.parts().registry());
        Optional<ExecutionRow> existing = rowByKey(request.workflow(), SignalCommands.keyOf(request));
        if (existing.isPresent()) {
            return new StartedView<>(signal(existing.get(), signal), false);
        }
        UUID id = start.origin().id();
        CommandResult result = scope.write(SignalCommands.withFirstSignal(
                start, request, signal, scope.parts().registry()));
        return result.reply() == Reply.APPLIED
                ? new StartedView<>(ApiResults.toSignal(result, signal, id), true)
                : new StartedView<>(signal(result.after().execution().id(), signal), false);
    }

    /** A live ancestor may yet have to undo the execution, and needs its state for that. */
    private boolean hasEndedWithAncestors(ExecutionRow execution) {
        Lineage lineage = execution.origin().lineage();
        return execution.status().hasEnded()
                && (lineage == null
                        || scope.findExecution(lineage.parentId())
                                .map(this::hasEndedWithAncestors)
                                .orElse(true));
    }

    /**
     * A worker usually holds an execution for milliseconds. If only that delays the end, this waits for it, so that the
     * caller sees the execution cancelled.
     */
    private ExecutionChange awaitWorker(Changed cancelled) {
        ExecutionRow row = cancelled.execution().row();
        boolean waitsOnlyForWorker = row.status() == ExecutionStatus.RUNNING
                && row.cleanup().isStopping()
                && row.cleanup().undo().isEmpty();
        if (!cancelled.isApplied() || !waitsOnlyForWorker || scope.joined() != null) {
            return cancelled;
        }
        try {
            return new Changed(
                    true, new ExecutionView(scope.parts().waiters().await(awaited(row.id()), WAIT_FOR_WORKER)));
        } catch (UnavailableException alreadyCommitted) {
            return cancelled;
        }
    }

    private ExecutionChange cancelAs(UUID id, @Nullable Actor actor, @Nullable String reason) {
        return awaitWorker(
                change(new Command.Cancel(scope.tenant(), id, actor, reason), () -> text("api.denied.cancel")));
    }

    private ExecutionChange retryAs(UUID id, @Nullable Actor actor, boolean items) {
        return change(
                new Command.Retry(scope.tenant(), id, actor, items),
                () -> text(items ? "api.denied.retryItems" : "api.denied.retry"));
    }

    private ExecutionChange skip(UUID id, Actor actor, String reason, @Nullable String undoKey) {
        return change(
                new Command.SkipUndo(
                        scope.tenant(), id, requireNonNull(actor, "actor"), Checks.reason("reason", reason), undoKey),
                () -> text("api.denied.skipUndo"));
    }

    private SignalResult signal(ExecutionRow execution, SignalRequest signal) {
        Command.Signal command =
                SignalCommands.of(execution.origin(), signal, scope.parts().registry());
        return ApiResults.toSignal(scope.write(command), signal, execution.id());
    }

    private Optional<ExecutionRow> rowByKey(String workflow, String key) {
        return scope.queries().execution(scope.tenant(), Checks.key("workflow", workflow), Checks.key("key", key));
    }

    private Changed change(Command.OnExecution command, Supplier<Localizable> denial) {
        UUID id = requireNonNull(command.executionId(), "id");
        CommandResult result = scope.write(command, () -> find(id).isPresent());
        return switch (result.reply()) {
            case NOT_FOUND -> throw new NotFoundException(text("notFound.execution", id));
            case NOT_ALLOWED -> throw new NotAllowedException(denial.get());
            case APPLIED, REPEATED, TOO_LATE, REFUSED ->
                new Changed(
                        result.reply() == Reply.APPLIED,
                        new ExecutionView(result.after().execution()));
            case FENCED, KEY_CONFLICT, FULL, DENIED, BUSY -> throw ApiResults.unexpected(result);
        };
    }

    private Waiters.Awaited awaited(UUID id, ExecutionStatus... statuses) {
        return new Waiters.Awaited(requireNonNull(id, "id"), Set.copyOf(List.of(statuses)), scope::owns, () -> row(id));
    }

    private ExecutionRow row(UUID id) {
        return scope.findExecution(id).orElseThrow(() -> new NotFoundException(text("notFound.execution", id)));
    }
}
