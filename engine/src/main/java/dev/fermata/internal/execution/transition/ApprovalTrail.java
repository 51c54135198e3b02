package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The approvals around one execution, and which of them still stand. It has those of the execution, of its ancestors,
 * and of the children that any of these had in another pass.
 *
 * <p>An approval is void once an edit or a move has changed what it was given for, or once a setback has led to its
 * stage being asked again. A setback is a return, or any other ending but approval.
 */
public final class ApprovalTrail {
    /**
     * One time that an approval node asked, with all its levels.
     *
     * @param path the sub-workflows and items that lead to its workflow; parallel branches are not on it
     */
    public record Visit(int order, String path, List<SuspensionRow> levels) {
        public SuspensionRow last() {
            return levels.get(levels.size() - 1);
        }

        /** The id of its last level. */
        public UUID id() {
            return last().id();
        }

        public String node() {
            return last().node();
        }

        public boolean isEdited() {
            return decisions().anyMatch(decision -> decision.edits().isPresent());
        }

        /** Both people of a vote that was cast for someone. */
        public Set<String> approvers() {
            return decisions()
                    .filter(decision ->
                            decision.verdict() == Verdict.APPROVED && decision.cause() != Cause.VOTERS_CHANGED)
                    .flatMap(decision -> Stream.concat(decision.actor().stream(), decision.onBehalfOf().stream()))
                    .collect(toSet());
        }

        private Stream<Decision> decisions() {
            return levels.stream().flatMap(level -> level.standing().decisions().stream());
        }

        private boolean is(SuspensionStatus status) {
            return last().standing().status() == status;
        }

        private boolean isApproved() {
            return is(SuspensionStatus.APPROVED)
                    || (is(SuspensionStatus.EXPIRED) && last().behavior() == TimeoutBehavior.AUTO_APPROVE);
        }

        private boolean isAt(String otherPath, String otherNode) {
            return path.equals(otherPath) && node().equals(otherNode);
        }

        private Assignees ask() {
            return last().readPolicy().levels().get(0).ask();
        }
    }

    private final UUID executionId;
    private final Map<UUID, Origin> family;
    private final Multimap<UUID, UUID> voidedIn;
    private final List<Visit> visits = new ArrayList<>();
    private final List<Visit> setbacks;

    /**
     * @param suspensions those that ask people, oldest first; their payloads are not needed
     * @param voidedIn the executions that have recorded each suspension as void
     */
    public ApprovalTrail(
            UUID executionId,
            Map<UUID, Origin> family,
            List<SuspensionRow> suspensions,
            Multimap<UUID, UUID> voidedIn) {
        this.executionId = executionId;
        this.family = family;
        this.voidedIn = voidedIn;
        Map<UUID, SuspensionRow> byId = Maps.uniqueIndex(suspensions, SuspensionRow::id);
        Set<UUID> successors =
                suspensions.stream().map(row -> row.standing().successorId()).collect(toSet());
        for (SuspensionRow first : suspensions) {
            if (!successors.contains(first.id())) {
                List<SuspensionRow> levels = Stream.iterate(
                                first,
                                Objects::nonNull,
                                row -> byId.get(row.standing().successorId()))
                        .toList();
                visits.add(new Visit(visits.size(), pathOf(first.executionId()), levels));
            }
        }
        this.setbacks = visits.stream()
                .filter(visit -> !visit.last().isPending() && !visit.isApproved())
                .toList();
    }

    /** The visit that has this suspension as one of its levels. */
    public Optional<Visit> find(UUID suspensionId) {
        return visits.stream()
                .filter(visit ->
                        visit.levels().stream().anyMatch(level -> level.id().equals(suspensionId)))
                .findFirst();
    }

    /** The approvals that stand, oldest first. */
    public List<Visit> standing() {
        return visits.stream()
                .filter(visit -> visit.isApproved() && !voidedIn.containsKey(visit.id()) && !isAskedAgain(visit))
                .toList();
    }

    /** For the evidence. An edit in one of its children leaves an approval standing for the rest of its own workflow. */
    public boolean isVoid(Visit visit) {
        return visit.isApproved()
                && (isAskedAgain(visit)
                        || voidedIn.get(visit.id()).stream().map(this::pathOf).anyMatch(visit.path()::equals));
    }

    /** Whether it was at a node of the execution's own workflow. */
    public boolean isOwn(Visit visit) {
        return visit.path().equals(pathOf(executionId));
    }

    /** Whether a setback has led back to a stage at this node that had approved, so that a loop over it begins anew. */
    public boolean hasStartedOver(String node) {
        return at(node).anyMatch(visit -> visit.isApproved() && isAskedAgain(visit));
    }

    /** Whether the flow has gone back to the stage of a void approval, which is now this node, and that has approved. */
    public boolean isApprovedAgain(Visit visit, String node) {
        return after(visit)
                .anyMatch(later -> later.isAt(visit.path(), node)
                        && later.isApproved()
                        && isSameStage(visit, later)
                        && setbacksAfter(visit, later.order()).findAny().isPresent());
    }

    /** The suspensions whose approvers may vote when this node asks these people, since that stage starts afresh. */
    public Set<UUID> superseded(String node, Assignees ask) {
        return at(node).filter(visit -> overlap(visit.ask(), ask))
                .filter(visit ->
                        !visit.isApproved() || voidedIn.containsKey(visit.id()) || hasSetback(visit, visits.size()))
                .flatMap(visit -> visit.levels().stream())
                .map(SuspensionRow::id)
                .collect(toSet());
    }

    /** The nodes of its own workflow that have asked anyone. */
    public Set<String> askedNodes() {
        return visits.stream().filter(this::isOwn).map(Visit::node).collect(toSet());
    }

    /** How many returns there have been since this node first asked. */
    public int returnsSince(String node) {
        int first = at(node).mapToInt(Visit::order).findFirst().orElse(visits.size());
        return (int) visits.stream()
                .skip(first)
                .filter(visit -> visit.is(SuspensionStatus.RETURNED))
                .count();
    }

    /** Which of the execution's children in a pass the visit was made in or below. */
    public Optional<Integer> childOf(Visit visit, int pass) {
        return ancestry(visit.last().executionId())
                .filter(place -> place.parentId().equals(executionId) && place.pass() == pass)
                .map(Lineage::position)
                .findFirst();
    }

    private boolean isAskedAgain(Visit visit) {
        return hasSetback(visit, visits.size())
                && after(visit)
                        .anyMatch(later -> later.isAt(visit.path(), visit.node())
                                && isSameStage(visit, later)
                                && hasSetback(visit, later.order()));
    }

    private boolean isSameStage(Visit visit, Visit later) {
        return overlap(visit.ask(), later.ask()) || !asksSeveral(visit, later.order());
    }

    private boolean asksSeveral(Visit visit, int before) {
        return visits.stream()
                .limit(before)
                .anyMatch(other ->
                        other.isAt(visit.path(), visit.node()) && !other.ask().equals(visit.ask()));
    }

    /** A loop that collects approvals from the same people goes on counting after a rejection or a timeout there. */
    private boolean hasSetback(Visit visit, int before) {
        return setbacksAfter(visit, before)
                .anyMatch(setback -> setback.is(SuspensionStatus.RETURNED)
                        || !setback.isAt(visit.path(), visit.node())
                        || !overlap(setback.ask(), visit.ask()));
    }

    private Stream<Visit> setbacksAfter(Visit visit, int before) {
        return setbacks.stream()
                .filter(setback -> setback.order() < before)
                .filter(setback -> setback.order() > visit.order()
                        || requireNonNull(setback.last().standing().closedAt())
                                .isAfter(visit.levels().get(0).createdAt()));
    }

    private Stream<Visit> after(Visit visit) {
        return visits.stream().skip(visit.order() + 1L);
    }

    private Stream<Visit> at(String node) {
        String path = pathOf(executionId);
        return visits.stream().filter(visit -> visit.isAt(path, node));
    }

    private String pathOf(UUID execution) {
        return ancestry(execution)
                .filter(place -> !place.branch())
                .map(place -> place.node() + "#" + place.position())
                .collect(joining("/"));
    }

    private Stream<Lineage> ancestry(UUID execution) {
        return Stream.iterate(lineageOf(execution), Objects::nonNull, place -> lineageOf(place.parentId()));
    }

    private @Nullable Lineage lineageOf(UUID execution) {
        Origin origin = family.get(execution);
        return origin == null ? null : origin.lineage();
    }

    private static boolean overlap(Assignees one, Assignees other) {
        return !Collections.disjoint(one.users(), other.users()) || !Collections.disjoint(one.groups(), other.groups());
    }
}
