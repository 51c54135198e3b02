package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Started;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.identity.Substitution;
import dev.fermata.identity.Substitutions;
import dev.fermata.internal.api.view.StartedView;
import dev.fermata.internal.approval.ballot.Identities;
import dev.fermata.internal.approval.substitution.SubstitutionChains;
import dev.fermata.internal.approval.substitution.SubstitutionRow;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.store.SubstitutionStore;
import dev.fermata.internal.store.Transaction;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One scope's substitutions. */
record SubstitutionsApi(Scope scope) implements Substitutions {

    @Override
    public Started<Substitution> name(
            Actor actor, String absent, String substitute, @Nullable Instant from, Instant until) {
        if (!mayManage(actor, Checks.key("absent", absent))) {
            throw new NotAllowedException(
                    text("api.denied.nameSubstitute", Text.quote(actor.id()), Text.quote(absent)));
        }
        if (Identities.same(Checks.key("substitute", substitute), absent)) {
            throw new InvalidInputException(text("api.ownSubstitute", Text.quote(absent)));
        }
        Instant begin = from == null ? null : Checks.instant("from", from).truncatedTo(MICROS);
        Instant end = Checks.instant("until", until).truncatedTo(MICROS);
        if (begin != null && !end.isAfter(begin)) {
            throw new InvalidInputException(text("api.periodEmpty", begin, end));
        }
        return write(store -> {
            Instant now = store.lock(scope.tenant());
            if (!end.isAfter(now)) {
                throw new InvalidInputException(text("api.periodPast", end, now));
            }
            return add(
                    store,
                    new SubstitutionRow(
                            Ids.next(),
                            absent,
                            substitute,
                            begin == null || begin.isBefore(now) ? now : begin,
                            end,
                            actor.id(),
                            now,
                            Optional.empty(),
                            Optional.empty(),
                            now));
        });
    }

    @Override
    public Substitution end(UUID id, Actor actor) {
        String absent = get(id, actor).absent();
        if (!mayManage(actor, absent)) {
            throw new NotAllowedException(text("api.denied.endSubstitute", Text.quote(actor.id()), Text.quote(absent)));
        }
        scope.substitutions().end(scope.tenant(), id, actor.id());
        return get(id, actor);
    }

    @Override
    public Substitution get(UUID id, Actor reader) {
        return scope.substitutions()
                .find(scope.tenant(), requireNonNull(id, "id"))
                .filter(row -> mayManage(reader, row.absent()) || reader.id().equals(row.substitute()))
                .orElseThrow(() -> new NotFoundException(text("notFound.substitution", id)));
    }

    @Override
    public Page<Substitution> list(Actor reader, PageRequest page) {
        return scope.substitutions()
                .list(scope.tenant(), reader.hasRole(Role.ADMIN) ? null : reader.id(), page)
                .map(Substitution.class::cast);
    }

    private Started<Substitution> add(SubstitutionStore store, SubstitutionRow added) {
        List<SubstitutionRow> related = related(store, added);
        Optional<SubstitutionRow> same = related.stream().filter(added::repeats).findAny();
        if (same.isPresent()) {
            return new StartedView<>(same.get(), false);
        }
        new SubstitutionChains(related).requireRoomFor(added);
        store.insert(scope.tenant(), added);
        return new StartedView<>(added, true);
    }

    /** The open substitutions in chains that start at either person, and in chains that end at anyone in those. */
    private List<SubstitutionRow> related(SubstitutionStore store, SubstitutionRow added) {
        Set<String> people = new HashSet<>(Set.of(added.absent(), added.substitute()));
        Map<UUID, SubstitutionRow> found = new HashMap<>();
        SubstitutionChains.follow(
                        people, some -> store.givenBy(scope.tenant(), some, added.now()), SubstitutionRow::substitute)
                .forEach(row -> found.put(row.id(), row));
        SubstitutionChains.follow(
                        people, some -> store.heldBy(scope.tenant(), some, added.now()), SubstitutionRow::absent)
                .forEach(row -> found.put(row.id(), row));
        return new ArrayList<>(found.values());
    }

    private static boolean mayManage(Actor actor, String absent) {
        return actor.id().equals(absent) || actor.hasRole(Role.ADMIN);
    }

    private <T> T write(Function<SubstitutionStore, T> statements) {
        if (scope.joined() != null) {
            return statements.apply(scope.substitutions());
        }
        try (Transaction own = scope.parts().storage().begin()) {
            T result = statements.apply(scope.parts().storage().substitutions(own));
            own.commit();
            return result;
        }
    }
}
