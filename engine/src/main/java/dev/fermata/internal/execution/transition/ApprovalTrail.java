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
 * The approvals related to one execution, and which of them still stand. It covers the execution, its ancestors, and
 * the children that any of these had in another pass.
 *
 * <p>An approval becomes void when an edit or a move changes what it was given for, or when its stage is asked again
 * after a <em>non-approval</em>: a request that was returned, rejected or closed in any other way without approval.
 */
public final class ApprovalTrail {
    /**
     * One request of an approval node, with the suspensions of all its levels.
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

        /** For a vote cast on someone's behalf, this includes both people. */
        public Set<String> approvers() {
            return decisions()
                    .filter(decision ->
                            decision.verdict() == Verdict.APPROVED && decision.cause() != Cause.VOTERS_CHANGED)
                    .flatMap(decision -> Stream.concat(decision.actor().stream(), decision.onBehalfOf().stream()))
                    .collect(toSet());
        }

        private Stream<Decision> decisions() {
            return levels.stream().flatMap(level -> level.state().decisions().stream());
        }

        private boolean is(SuspensionStatus status) {
            return last().state().status() == status;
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
    private final List<Visit> nonApprovals;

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
                suspensions.stream().map(row -> row.state().successorId()).collect(toSet());
        for (SuspensionRow first : suspensions) {
            if (!successors.contains(first.id())) {
                List<SuspensionRow> levels = Stream.iterate(
                                first,
                                Objects::nonNull,
                                row -> byId.get(row.state().successorId()))
                        .toList();
                visits.add(new Visit(visits.size(), pathOf(first.executionId()), levels));
            }
        }
        this.nonApprovals = visits.stream()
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

    /**
     * For exports. An edit in a child execution does not void an approval for the rest of the approval's own workflow.
     */
    public boolean isVoid(Visit visit) {
        return visit.isApproved()
                && (isAskedAgain(visit)
                        || voidedIn.get(visit.id()).stream().map(this::pathOf).anyMatch(visit.path()::equals));
    }

    /** Whether it was at a node of the execution's own workflow. */
    public boolean isOwn(Visit visit) {
        return visit.path().equals(pathOf(executionId));
    }

    /** Whether a non-approval has led back to a stage at this node that had approved, which restarts a loop over it. */
    public boolean hasStartedOver(String node) {
        return at(node).anyMatch(visit -> visit.isApproved() && isAskedAgain(visit));
    }

    /** Whether the stage of a void approval, whose node now has this name, has approved again after a non-approval. */
    public boolean isApprovedAgain(Visit visit, String node) {
        return after(visit)
                .anyMatch(later -> later.isAt(visit.path(), node)
                        && later.isApproved()
                        && isSameStage(visit, later)
                        && nonApprovalsAfter(visit, later.order()).findAny().isPresent());
    }

    /** The suspensions that a new request to these people at this node replaces. Their approvers may vote again. */
    public Set<UUID> superseded(String node, Assignees ask) {
        return at(node).filter(visit -> overlap(visit.ask(), ask))
                .filter(visit ->
                        !visit.isApproved() || voidedIn.containsKey(visit.id()) || hasNonApproval(visit, visits.size()))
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

    /** The position of the child, in the given pass, that made the visit or is an ancestor of the one that did. */
    public Optional<Integer> childOf(Visit visit, int pass) {
        return ancestry(visit.last().executionId())
                .filter(lineage -> lineage.parentId().equals(executionId) && lineage.pass() == pass)
                .map(Lineage::position)
                .findFirst();
    }

    private boolean isAskedAgain(Visit visit) {
        return hasNonApproval(visit, visits.size())
                && after(visit)
                        .anyMatch(later -> later.isAt(visit.path(), visit.node())
                                && isSameStage(visit, later)
                                && hasNonApproval(visit, later.order()));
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

    /**
     * Ignores a rejection or a timeout among the same people at the same node, since a loop there keeps its approvals.
     */
    private boolean hasNonApproval(Visit visit, int before) {
        return nonApprovalsAfter(visit, before)
                .anyMatch(nonApproval -> nonApproval.is(SuspensionStatus.RETURNED)
                        || !nonApproval.isAt(visit.path(), visit.node())
                        || !overlap(nonApproval.ask(), visit.ask()));
    }

    private Stream<Visit> nonApprovalsAfter(Visit visit, int before) {
        return nonApprovals.stream()
                .filter(nonApproval -> nonApproval.order() < before)
                .filter(nonApproval -> nonApproval.order() > visit.order()
                        || requireNonNull(nonApproval.last().state().closedAt())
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
                .filter(lineage -> !lineage.branch())
                .map(lineage -> lineage.node() + "#" + lineage.position())
                .collect(joining("/"));
    }

    private Stream<Lineage> ancestry(UUID execution) {
        return Stream.iterate(lineageOf(execution), Objects::nonNull, lineage -> lineageOf(lineage.parentId()));
    }

    private @Nullable Lineage lineageOf(UUID execution) {
        Origin origin = family.get(execution);
        return origin == null ? null : origin.lineage();
    }

    private static boolean overlap(Assignees one, Assignees other) {
        return !Collections.disjoint(one.users(), other.users()) || !Collections.disjoint(one.groups(), other.groups());
    }
}
