package dev.fermata.internal.api;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Denial;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.execution.admission.RecordFunctionCheck;
import dev.fermata.internal.execution.admission.SubmissionValidator;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.SuspensionAction;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.DecisionRequest;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** One actor's way to the write path: looks them up, sends their motion, and turns the answer into the API's. */
public final class ActionSubmitter {

    private final Scope scope;
    private ActingUser actingUser;
    private boolean hasMandates;

    public ActionSubmitter(Scope scope, Actor actor) {
        this.scope = scope;
        this.actingUser = lookUp(() -> scope.parts().people.party(scope.tenant(), requireNonNull(actor, "actor")));
    }

    /** To a caller, a directory that does not answer is an outage like any other. */
    public static <T> T lookUp(Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (DirectoryLookup.LookupFailedException e) {
            throw new UnavailableException(e.getMessage() + " Nothing was changed.", e.getCause());
        }
    }

    ActingUser party() {
        return actingUser;
    }

    /** Whom the actor stands in for takes a query, so it is read only when it can matter. */
    public ActingUser partyWithMandates() {
        if (!hasMandates) {
            actingUser =
                    lookUp(() -> scope.parts().people.withMandates(scope.tenant(), actingUser, scope.substitutions()));
            hasMandates = true;
        }
        return actingUser;
    }

    Optional<SuspensionRow> findVisible(UUID id) {
        return scope.findSuspension(id)
                .filter(row -> row.isVisibleTo(actingUser) || row.isVisibleTo(partyWithMandates()));
    }

    /** Most decisions are a plain vote by someone who is asked, and take no read before their transaction. */
    ActionResult decide(DecisionRequest request) {
        UUID id = request.suspensionId();
        if (request.answers().isEmpty() && request.edits().isEmpty()) {
            CommandResult result = send(id, new SuspensionAction.Decide(request, null));
            if (!isDenied(result, Denial.Kind.UNCHECKED)) {
                return ApiResults.toAction(id, result);
            }
        }
        SuspensionAction.Checked checked;
        try {
            checked = findVisible(id)
                    .flatMap(row -> SubmissionValidator.check(row, request, actingUser.id(), recordCheck()))
                    .orElse(null);
        } catch (InvalidInputException wrong) {
            // Someone who may not decide, or is too late, hears that instead of being asked to mend their answers.
            CommandResult result = send(id, new SuspensionAction.Decide(request, null));
            if (isDenied(result, Denial.Kind.UNCHECKED)) {
                throw wrong;
            }
            return ApiResults.toAction(id, result);
        }
        return move(id, new SuspensionAction.Decide(request, checked));
    }

    ActionResult move(UUID id, SuspensionAction action) {
        return ApiResults.toAction(id, send(id, action));
    }

    private RecordFunctionCheck recordCheck() {
        return new RecordFunctionCheck(scope.tenant(), scope.parts().registry, scope.queries());
    }

    private CommandResult send(UUID id, SuspensionAction action) {
        // An admin is never turned away for not being asked, and would override where they could stand in.
        CommandResult result = write(id, actingUser.admin() ? partyWithMandates() : actingUser, action);
        boolean mayStandIn = !hasMandates
                && (isDenied(result, Denial.Kind.NOT_ASKED) || isDenied(result, Denial.Kind.ALREADY_DECIDED))
                && !partyWithMandates().mandates().isEmpty();
        return mayStandIn ? write(id, actingUser, action) : result;
    }

    private CommandResult write(UUID id, ActingUser who, SuspensionAction action) {
        return scope.write(
                new Command.ApplyAction(scope.tenant(), requireNonNull(id, "id"), who, action),
                () -> scope.findSuspension(id).isPresent());
    }

    private static boolean isDenied(CommandResult result, Denial.Kind kind) {
        return result.denial() != null && result.denial().kind() == kind;
    }
}
