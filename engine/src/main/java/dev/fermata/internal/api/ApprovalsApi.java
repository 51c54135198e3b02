package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.Approvals;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Started;
import dev.fermata.internal.api.view.ApprovalView;
import dev.fermata.internal.api.view.SuspensionView;
import dev.fermata.internal.execution.admission.StartCommands;
import dev.fermata.internal.execution.await.Waiters;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.Snapshot;
import dev.fermata.internal.execution.transition.Transition;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Suspensions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** One scope's built-in approvals. */
record ApprovalsApi(Scope scope) implements Approvals {
    @Override
    public Started<Approval> request(ApprovalRequest request) {
        return ApiResults.toStart(open(request), started -> {
            ExecutionRow execution = started.execution();
            return started.suspensions().isEmpty()
                    ? view(execution)
                    : new ApprovalView(
                            execution.origin(), new SuspensionView(started.suspension(execution.suspensionId())));
        });
    }

    @Override
    public Optional<Approval> find(UUID id) {
        return findRow(id).map(this::view);
    }

    @Override
    public Approval get(UUID id) {
        return view(row(id));
    }

    @Override
    public Approval await(UUID id, Duration timeout) {
        scope.requireNotJoined("await an approval");
        return view(scope.parts().waiters().await(awaited(id), timeout));
    }

    @Override
    public CompletableFuture<Approval> awaitAsync(UUID id, Duration timeout) {
        scope.requireNotJoined("await an approval");
        return scope.parts().waiters().awaitAsync(awaited(id), timeout, this::view);
    }

    private CommandResult open(ApprovalRequest request) {
        Command.Start start = StartCommands.of(scope.tenant(), request);
        Origin origin = start.origin();
        SuspensionDefinition resolved;
        try {
            resolved = ActionSubmitter.lookUp(
                    () -> scope.parts().opener().prepare(requireNonNull(start.suspension()), origin));
        } catch (InvalidInputException | UnavailableException refusal) {
            // A repeated request must get the existing approval, whatever the directory says now.
            ExecutionRow existing = request.key()
                    .flatMap(key -> scope.queries().execution(scope.tenant(), WORKFLOW, key))
                    .orElseThrow(() -> refusal);
            return new CommandResult(
                    Transition.startAgain(start, existing.origin()), new Snapshot(existing, null, Map.of()));
        }
        return scope.write(start.withSuspension(resolved));
    }

    private Optional<ExecutionRow> findRow(UUID id) {
        return scope.findExecution(id).filter(row -> isApproval(row.origin()));
    }

    private Waiters.Awaited awaited(UUID id) {
        return new Waiters.Awaited(requireNonNull(id, "id"), Set.of(), this::isApproval, () -> row(id));
    }

    private boolean isApproval(Origin origin) {
        return scope.owns(origin) && origin.definition().workflow().equals(WORKFLOW);
    }

    private ExecutionRow row(UUID id) {
        return findRow(id).orElseThrow(() -> new NotFoundException(text("notFound.approval", id)));
    }

    private Approval view(ExecutionRow execution) {
        Suspensions suspensions = new SuspensionsApi(scope);
        Suspension level = suspensions.get(requireNonNull(execution.suspensionId()));
        // It may have been escalated or returned since the execution was read.
        while (level.successorId().isPresent()) {
            level = suspensions.get(level.successorId().get());
        }
        return new ApprovalView(execution.origin(), level);
    }
}
