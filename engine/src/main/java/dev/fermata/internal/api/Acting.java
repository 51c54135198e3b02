package dev.fermata.internal.api;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.admission.Attachments;
import dev.fermata.internal.admission.RecordCheck;
import dev.fermata.internal.ballot.Denial;
import dev.fermata.internal.ballot.Party;
import dev.fermata.internal.directory.People;
import dev.fermata.internal.transition.Motion;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.transition.SuspensionRow;
import dev.fermata.internal.write.Result;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.DecisionRequest;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** One actor's way to the write path: looks them up, sends their motion, and turns the answer into the API's. */
final class Acting {

    private final Scope scope;
    private Party party;
    private boolean hasMandates;

    Acting(Scope scope, Actor actor) {
        this.scope = scope;
        this.party = lookUp(() -> scope.parts().people.party(scope.tenant(), requireNonNull(actor, "actor")));
    }

    /** To a caller, a directory that does not answer is an outage like any other. */
    static <T> T lookUp(Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (People.LookupFailedException e) {
            throw new UnavailableException(e.getMessage() + " Nothing was changed.", e.getCause());
        }
    }

    Party party() {
        return party;
    }

    /** Whom the actor stands in for takes a query, so it is read only when it can matter. */
    Party partyWithMandates() {
        if (!hasMandates) {
            party = lookUp(() -> scope.parts().people.withMandates(scope.tenant(), party, scope.substitutions()));
            hasMandates = true;
        }
        return party;
    }

    Optional<SuspensionRow> findVisible(UUID id) {
        return scope.findSuspension(id).filter(row -> row.isVisibleTo(party) || row.isVisibleTo(partyWithMandates()));
    }

    /** Most decisions are a plain vote by someone who is asked, and take no read before their transaction. */
    ActionResult decide(DecisionRequest request) {
        UUID id = request.suspensionId();
        if (request.answers().isEmpty() && request.edits().isEmpty()) {
            Result result = send(id, new Motion.Decide(request, null));
            if (!isDenied(result, Denial.Kind.UNCHECKED)) {
                return Answers.toAction(id, result);
            }
        }
        Motion.Checked checked;
        try {
            checked = findVisible(id)
                    .flatMap(row -> Attachments.check(row, request, party.id(), recordCheck()))
                    .orElse(null);
        } catch (InvalidInputException wrong) {
            // Someone who may not decide, or is too late, hears that instead of being asked to mend their answers.
            Result result = send(id, new Motion.Decide(request, null));
            if (isDenied(result, Denial.Kind.UNCHECKED)) {
                throw wrong;
            }
            return Answers.toAction(id, result);
        }
        return move(id, new Motion.Decide(request, checked));
    }

    ActionResult move(UUID id, Motion motion) {
        return Answers.toAction(id, send(id, motion));
    }

    private RecordCheck recordCheck() {
        return new RecordCheck(scope.tenant(), scope.parts().registry, scope.queries());
    }

    private Result send(UUID id, Motion motion) {
        // An admin is never turned away for not being asked, and would override where they could stand in.
        Result result = write(id, party.admin() ? partyWithMandates() : party, motion);
        boolean mayStandIn = !hasMandates
                && (isDenied(result, Denial.Kind.NOT_ASKED) || isDenied(result, Denial.Kind.ALREADY_DECIDED))
                && !partyWithMandates().mandates().isEmpty();
        return mayStandIn ? write(id, party, motion) : result;
    }

    private Result write(UUID id, Party who, Motion motion) {
        return scope.write(
                new Stimulus.Act(scope.tenant(), requireNonNull(id, "id"), who, motion),
                () -> scope.findSuspension(id).isPresent());
    }

    private static boolean isDenied(Result result, Denial.Kind kind) {
        return result.denial() != null && result.denial().kind() == kind;
    }
}
