package dev.fermata.internal.api;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.transition.Stimulus;
import dev.fermata.internal.view.SuspensionView;
import dev.fermata.internal.write.Result;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.DecisionResult;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.SweepResult;
import dev.fermata.suspension.Verdict;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One scope's suspensions. */
record SuspensionsApi(Scope scope) implements Suspensions {
    private record Decided(Status status, Suspension suspension) implements DecisionResult {}

    @Override
    public Optional<Suspension> find(UUID id) {
        return scope.queries()
                .suspension(scope.tenant(), requireNonNull(id, "id"))
                .map(SuspensionView::new);
    }

    @Override
    public Suspension get(UUID id) {
        return find(id).orElseThrow(() -> new NotFoundException("suspension", id));
    }

    @Override
    public Page<Suspension> list(SuspensionQuery query, PageRequest page) {
        return scope.queries().suspensions(scope.tenant(), query, page).map(SuspensionView::new);
    }

    @Override
    public DecisionResult approve(UUID id, Actor actor, @Nullable String comment) {
        return decide(id, actor, Verdict.APPROVED, comment);
    }

    @Override
    public DecisionResult reject(UUID id, Actor actor, @Nullable String comment) {
        return decide(id, actor, Verdict.REJECTED, comment);
    }

    @Override
    public SweepResult sweep() {
        scope.requireNotJoined("sweep");
        return scope.parts().sweep.run(scope.tenant());
    }

    private DecisionResult decide(UUID id, Actor actor, Verdict verdict, @Nullable String comment) {
        Stimulus.Decide decide = new Stimulus.Decide(
                scope.tenant(),
                requireNonNull(id, "id"),
                requireNonNull(actor, "actor"),
                verdict,
                Checks.comment("comment", comment));
        Result result = scope.write(decide, () -> find(id).isPresent());
        DecisionResult.Status status = switch (result.reply()) {
            case APPLIED -> DecisionResult.Status.ACCEPTED;
            case REPEATED -> DecisionResult.Status.REPEATED;
            case TOO_LATE -> DecisionResult.Status.TOO_LATE;
            case REFUSED -> DecisionResult.Status.ALREADY_CLOSED;
            case NOT_ALLOWED ->
                throw new NotAllowedException(Text.quote(actor.id()) + " may not decide suspension " + id
                        + ": only those whom it asks, and admins, may. Nobody decides a wait for a signal.");
            default -> throw new NotFoundException("suspension", id);
        };
        return new Decided(status, new SuspensionView(result.after().suspension(id)));
    }
}
