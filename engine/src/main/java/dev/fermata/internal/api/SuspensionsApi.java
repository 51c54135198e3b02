package dev.fermata.internal.api;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Event;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.internal.api.view.EventView;
import dev.fermata.internal.api.view.SuspensionView;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.ballot.Audience;
import dev.fermata.internal.approval.ballot.GroupMembers;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.event.data.EventData.VoterOperation;
import dev.fermata.internal.execution.admission.SubmissionValidator;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.SuspensionAction;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.BulkResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.InboxCounts;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.SweepResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One scope's suspensions. */
record SuspensionsApi(Scope scope) implements Suspensions {
    private record Item(UUID suspensionId, Optional<ActionResult> result, Optional<FermataException> error)
            implements BulkResult {}

    /** A result that reads its suspension on demand, so that it keeps no payload in memory. */
    private record LazyResult(ActionResult.Status status, SuspensionsApi api, UUID id) implements ActionResult {
        @Override
        public Suspension suspension() {
            return api.get(id);
        }
    }

    private record Counts(int total, Map<InboxQuery.Source, Integer> bySource) implements InboxCounts {
        @Override
        public int of(InboxQuery.Source source) {
            return bySource.getOrDefault(source, 0);
        }
    }

    @Override
    public Optional<Suspension> find(UUID id) {
        return scope.findSuspension(id).map(SuspensionView::new);
    }

    @Override
    public Optional<Suspension> find(UUID id, Actor reader) {
        return new ActionSubmitter(scope, reader).findVisible(id).map(SuspensionView::new);
    }

    @Override
    public Suspension get(UUID id) {
        return new SuspensionView(row(id));
    }

    @Override
    public Page<Suspension> list(SuspensionQuery query, PageRequest page) {
        List<String> principals = query.reader()
                .filter(reader -> !reader.hasRole(Role.ADMIN))
                .map(reader -> Audience.readableBy(
                        new ActionSubmitter(scope, reader).user().person()))
                .orElse(null);
        return scope.queries()
                .suspensions(scope.tenant(), query, principals, page)
                .map(SuspensionView::new);
    }

    @Override
    public Page<Suspension> inbox(InboxQuery query, PageRequest page) {
        return scope.queries()
                .inbox(scope.tenant(), query, flatten(sections(query)), page)
                .map(SuspensionView::new);
    }

    @Override
    public InboxCounts inboxCounts(InboxQuery query) {
        Map<InboxQuery.Source, List<Audience.Section>> sections = sections(query);
        QueryStore queries = scope.queries();
        return new Counts(
                queries.countInbox(scope.tenant(), query, flatten(sections)),
                Map.copyOf(Maps.transformValues(sections, some -> queries.countInbox(scope.tenant(), query, some))));
    }

    @Override
    public Page<Event> history(UUID id, PageRequest page) {
        SuspensionRow suspension = row(id);
        Origin origin = scope.findExecution(suspension.executionId())
                .orElseThrow(() -> new NotFoundException(text("notFound.suspension", id)))
                .origin();
        return scope.queries().history(suspension, page).map(event -> new EventView(origin, event));
    }

    @Override
    public ActionResult decide(DecisionRequest request, Actor actor) {
        return new ActionSubmitter(scope, actor).decide(request);
    }

    @Override
    public List<BulkResult> decideAll(List<DecisionRequest> requests, Actor actor) {
        Checks.range(text("api.subject.decisionCount"), requests.size(), 0, Limits.BULK);
        ActionSubmitter submitter = new ActionSubmitter(scope, actor);
        List<BulkResult> items = new ArrayList<>();
        Optional<FermataException> outage = Optional.empty();
        long payloadBytes = 0;
        for (DecisionRequest request : List.copyOf(requests)) {
            // After an outage the remaining decisions are not tried, since each would wait for the same timeout.
            BulkResult item = outage.isPresent()
                    ? new Item(request.suspensionId(), Optional.empty(), outage)
                    : attempt(submitter, request);
            outage = item.error().filter(UnavailableException.class::isInstance);
            payloadBytes +=
                    item.result().map(result -> sizeOf(result.suspension())).orElse(0L);
            // A caller's own transaction may have ended before a lazy result is read, so there the payloads are kept.
            items.add(payloadBytes > Limits.BATCH_BYTES && scope.joined() == null ? withoutPayload(item) : item);
        }
        return List.copyOf(items);
    }

    @Override
    public ActionResult claim(UUID id, Actor actor, Duration time) {
        if (Checks.duration(text("api.subject.claimTime"), time).compareTo(Limits.LONGEST_CLAIM) > 0) {
            throw new InvalidInputException(text("api.claimTooLong", Limits.LONGEST_CLAIM.toDays(), time));
        }
        return new ActionSubmitter(scope, actor).submit(id, new SuspensionAction.Claim(time));
    }

    @Override
    public ActionResult release(UUID id, Actor actor) {
        return new ActionSubmitter(scope, actor).submit(id, new SuspensionAction.Release());
    }

    @Override
    public ActionResult delegate(UUID id, Actor actor, String delegate, @Nullable String comment) {
        Checks.key("delegate", delegate);
        Person person = ActionSubmitter.lookUp(() -> scope.parts().directory().person(scope.tenant(), delegate));
        return new ActionSubmitter(scope, actor)
                .submit(id, new SuspensionAction.Delegate(person, Checks.comment("comment", comment)));
    }

    @Override
    public ActionResult comment(UUID id, Actor actor, String comment) {
        return new ActionSubmitter(scope, actor)
                .submit(id, new SuspensionAction.Comment(Checks.reason("comment", comment)));
    }

    @Override
    public ActionResult reassign(UUID id, Actor admin, Assignees voters, String reason) {
        return changeVoters(id, admin, VoterOperation.REASSIGN, voters, reason);
    }

    @Override
    public ActionResult addVoters(UUID id, Actor admin, Assignees voters, String reason) {
        return changeVoters(id, admin, VoterOperation.ADD, voters, reason);
    }

    @Override
    public ActionResult removeVoters(UUID id, Actor admin, Assignees voters, String reason) {
        return changeVoters(id, admin, VoterOperation.REMOVE, voters, reason);
    }

    @Override
    public ActionResult reschedule(UUID id, Actor admin, Expiry deadline, String reason) {
        SuspensionAction action =
                new SuspensionAction.Reschedule(requireNonNull(deadline, "deadline"), Checks.reason("reason", reason));
        return new ActionSubmitter(scope, admin).submit(id, action);
    }

    @Override
    public ActionResult resubmit(UUID id, Actor initiator, @Nullable Object payload, @Nullable String comment) {
        SuspensionRow correction = row(id);
        Json corrected = payload == null ? Json.parse(correction.payload()) : Json.of(payload);
        if (payload != null && correction.isPending() && initiator.id().equals(correction.initiator())) {
            SubmissionValidator.checkCorrection(correction.readPolicy().rules(), corrected);
        }
        return new ActionSubmitter(scope, initiator)
                .submit(id, new SuspensionAction.Resubmit(corrected.toString(), Checks.comment("comment", comment)));
    }

    @Override
    public SweepResult sweep() {
        scope.requireNotJoined("sweep");
        return scope.parts().sweep().run(scope.tenant());
    }

    private ActionResult changeVoters(UUID id, Actor admin, VoterOperation operation, Assignees voters, String reason) {
        Checks.reason("reason", reason);
        if (voters.isEmpty()) {
            throw new InvalidInputException(text("api.noVoters"));
        }
        Set<String> groups = new HashSet<>(voters.groups());
        if (admin.hasRole(Role.ADMIN)) {
            SuspensionRow suspension = row(id);
            groups.addAll(suspension.readPolicy().groups());
            suspension
                    .levelVoters()
                    .ifPresent(asked -> groups.addAll(asked.ask().groups()));
        } else {
            // They will be refused, and must not be able to keep the directory busy.
            groups.clear();
        }
        GroupMembers members =
                ActionSubmitter.lookUp(() -> scope.parts().directory().groups(scope.tenant(), groups));
        return new ActionSubmitter(scope, admin)
                .submit(id, new SuspensionAction.ChangeVoters(operation, voters, members, reason));
    }

    private static long sizeOf(Suspension suspension) {
        return (long) suspension.payload().toString().length()
                + suspension.originalPayload().toString().length();
    }

    private BulkResult withoutPayload(BulkResult item) {
        UUID id = item.suspensionId();
        return new Item(id, item.result().map(result -> new LazyResult(result.status(), this, id)), item.error());
    }

    private static BulkResult attempt(ActionSubmitter submitter, DecisionRequest request) {
        try {
            return new Item(request.suspensionId(), Optional.of(submitter.decide(request)), Optional.empty());
        } catch (FermataException e) {
            return new Item(request.suspensionId(), Optional.empty(), Optional.of(e));
        }
    }

    private Map<InboxQuery.Source, List<Audience.Section>> sections(InboxQuery query) {
        ActingUser actingUser = new ActionSubmitter(scope, query.person()).userWithRepresentations();
        List<InboxQuery.Source> sources = query.source().map(List::of).orElse(List.of(InboxQuery.Source.values()));
        return Maps.toMap(sources, source -> Audience.sections(actingUser, source));
    }

    private static List<Audience.Section> flatten(Map<InboxQuery.Source, List<Audience.Section>> sections) {
        return sections.values().stream().flatMap(List::stream).toList();
    }

    private SuspensionRow row(UUID id) {
        return scope.findSuspension(id).orElseThrow(() -> new NotFoundException(text("notFound.suspension", id)));
    }
}
