package dev.fermata.internal.api;

import static java.util.Objects.requireNonNull;

import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.Approvals;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Started;
import dev.fermata.internal.admission.Starts;
import dev.fermata.internal.await.Waiters;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.transition.ExecutionRow;
import dev.fermata.internal.transition.Origin;
import dev.fermata.internal.transition.Snapshot;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.transition.Transition;
import dev.fermata.internal.view.ApprovalView;
import dev.fermata.internal.view.SuspensionView;
import dev.fermata.internal.write.Result;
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
        return Answers.toStart(open(request), started -> {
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
        return view(scope.parts().waiters.await(wish(id), timeout));
    }

    @Override
    public CompletableFuture<Approval> awaitAsync(UUID id, Duration timeout) {
        scope.requireNotJoined("await an approval");
        return scope.parts().waiters.awaitAsync(wish(id), timeout, this::view);
    }

    private Result open(ApprovalRequest request) {
        Stimulus.Start start = Starts.of(scope.tenant(), request);
        Origin origin = start.origin();
        Question convened;
        try {
            convened = Acting.lookUp(() -> scope.parts().convener.convene(requireNonNull(start.question()), origin));
        } catch (InvalidInputException | UnavailableException refusal) {
            // What the directory says today has no bearing on an approval that is open already.
            ExecutionRow existing = request.key()
                    .flatMap(key -> scope.queries().execution(scope.tenant(), WORKFLOW, key))
                    .orElseThrow(() -> refusal);
            return new Result(Transition.startAgain(start, existing.origin()), new Snapshot(existing, null, Map.of()));
        }
        return scope.write(start.withQuestion(convened));
    }

    private Optional<ExecutionRow> findRow(UUID id) {
        return scope.findExecution(id).filter(row -> isApproval(row.origin()));
    }

    private Waiters.Wish wish(UUID id) {
        return new Waiters.Wish(requireNonNull(id, "id"), Set.of(), this::isApproval, () -> row(id));
    }

    private boolean isApproval(Origin origin) {
        return scope.owns(origin) && origin.definition().workflow().equals(WORKFLOW);
    }

    private ExecutionRow row(UUID id) {
        return findRow(id).orElseThrow(() -> new NotFoundException("approval", id));
    }

    private Approval view(ExecutionRow execution) {
        Suspensions suspensions = new SuspensionsApi(scope);
        Suspension level = suspensions.get(requireNonNull(execution.suspensionId()));
        // It may have moved on since the execution was read.
        while (level.successorId().isPresent()) {
            level = suspensions.get(level.successorId().get());
        }
        return new ApprovalView(execution.origin(), level);
    }
}
