package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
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

/** Submits one actor's actions: looks the actor up, sends each action down the write path, and converts the result. */
public final class ActionSubmitter {

    private final Scope scope;
    private ActingUser actingUser;
    private boolean hasRepresentations;

    public ActionSubmitter(Scope scope, Actor actor) {
        this.scope = scope;
        this.actingUser =
                lookUp(() -> scope.parts().directory().actingUser(scope.tenant(), requireNonNull(actor, "actor")));
    }

    /** To a caller, a directory that does not answer is an outage like any other. */
    public static <T> T lookUp(Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (DirectoryLookup.LookupFailedException e) {
            throw new UnavailableException(text("api.directoryFailed", e.localizable()), e.getCause());
        }
    }

    ActingUser user() {
        return actingUser;
    }

    /** The user with those whose substitute they are. That takes a query, so it is read only when it can matter. */
    public ActingUser userWithRepresentations() {
        if (!hasRepresentations) {
            actingUser = lookUp(() ->
                    scope.parts().directory().withRepresentations(scope.tenant(), actingUser, scope.substitutions()));
            hasRepresentations = true;
        }
        return actingUser;
    }

    Optional<SuspensionRow> findVisible(UUID id) {
        return scope.findSuspension(id)
                .filter(row -> row.isVisibleTo(actingUser) || row.isVisibleTo(userWithRepresentations()));
    }

    /** Most decisions are a plain vote by someone user is asked, and need no read before their transaction. */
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
        } catch (InvalidInputException invalid) {
            // Someone user may not decide, or is too late, is told that, and not asked to correct their answers.
            CommandResult result = send(id, new SuspensionAction.Decide(request, null));
            if (isDenied(result, Denial.Kind.UNCHECKED)) {
                throw invalid;
            }
            return ApiResults.toAction(id, result);
        }
        return submit(id, new SuspensionAction.Decide(request, checked));
    }

    ActionResult submit(UUID id, SuspensionAction action) {
        return ApiResults.toAction(id, send(id, action));
    }

    private RecordFunctionCheck recordCheck() {
        return new RecordFunctionCheck(scope.tenant(), scope.parts().registry(), scope.queries());
    }

    private CommandResult send(UUID id, SuspensionAction action) {
        // An admin is never denied as not asked, so without the representations they would override where they could
        // vote as a substitute.
        CommandResult result = write(id, actingUser.admin() ? userWithRepresentations() : actingUser, action);
        boolean mayRepresent = !hasRepresentations
                && (isDenied(result, Denial.Kind.NOT_ASKED) || isDenied(result, Denial.Kind.ALREADY_DECIDED))
                && !userWithRepresentations().representations().isEmpty();
        return mayRepresent ? write(id, actingUser, action) : result;
    }

    private CommandResult write(UUID id, ActingUser user, SuspensionAction action) {
        return scope.write(
                new Command.ApplyAction(scope.tenant(), requireNonNull(id, "id"), user, action),
                () -> scope.findSuspension(id).isPresent());
    }

    private static boolean isDenied(CommandResult result, Denial.Kind kind) {
        return result.denial() != null && result.denial().kind() == kind;
    }
}
