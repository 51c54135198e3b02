package dev.fermata.internal.retention.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.fermata.event.Event;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.execution.transition.ChildGroup;
import dev.fermata.internal.execution.transition.EventDetails;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One erasure's replacements. They keep the shape that readers expect. People get aliases, so that votes can still be
 * told apart; the aliases' key is random and is never stored, so nobody can trace them back.
 */
public final class Redaction {
    public static final String TEXT = "(erased)";
    public static final Assignees PEOPLE = Assignees.user(TEXT);
    public static final SuspensionDefinition.Policy POLICY = new SuspensionDefinition.Policy(
            List.of(Level.of(PEOPLE, Expiry.at(Instant.EPOCH))),
            TimeoutBehavior.FAIL,
            new SuspensionDefinition.Paths(new Exit.End(TEXT), new Exit.End(TEXT), null, null, false));

    /**
     * The fields of events that hold only what the engine or the workflow's code wrote. A new field goes by default.
     */
    private static final Set<String> IMPERSONAL = Set.of(
            "attempt",
            "cause",
            "change",
            "childId",
            "destination",
            "edited",
            "expiresAt",
            "from",
            "fromNode",
            "fromVersion",
            "items",
            "level",
            "lost",
            "outcome",
            "progress",
            "receivedSeq",
            "reminder",
            "result",
            "retryIn",
            "signal",
            "status",
            "successorId",
            "timeoutBehavior",
            "toVersion",
            "until",
            "verdict",
            "version");

    private final HashFunction aliases =
            Hashing.hmacSha256(UUID.randomUUID().toString().getBytes(UTF_8));

    public @Nullable String alias(@Nullable String person) {
        return person == null ? null : aliasOf(person);
    }

    public String eventData(String type, String data) {
        EventDetails kept = EventDetails.none();
        JsonBinding.read(data, JsonNode.class)
                .properties()
                .forEach(field -> kept.and(field.getKey(), replacement(type, field.getKey(), field.getValue())));
        return kept.json();
    }

    /** Which votes counted, and how many were needed. */
    public Ballot ballot(LevelVoters levelVoters) {
        Ballot ballot = levelVoters.ballot();
        Quorum needed = Quorum.of(Math.max(1, Math.min(Limits.QUORUM, levelVoters.needed())));
        List<Vote> votes = ballot.votes().stream()
                .map(vote -> new Vote(new Person(aliasOf(vote.voter().id()), Set.of()), decision(vote.decision())))
                .toList();
        return new Ballot(
                needed,
                Eligibility.OPEN,
                votes,
                List.of(),
                null,
                null,
                ballot.returns(),
                ballot.correction(),
                null,
                null);
    }

    /** The counts of children. Without its reading, a batch has no cursor, and its failed items cannot be retried. */
    public static PendingCleanup agenda(PendingCleanup pendingCleanup) {
        Map<String, ChildGroup> fans = Maps.transformValues(
                pendingCleanup.fans(),
                childGroup -> new ChildGroup(
                        childGroup.node(),
                        childGroup.pass(),
                        childGroup.stage(),
                        childGroup.failFast(),
                        childGroup.counts(),
                        null));
        return new PendingCleanup(List.of(), new TreeMap<>(fans), null);
    }

    /** A parent's agenda once a failed item's state is gone. The item counts as cancelled, so no retry waits for it. */
    public static PendingCleanup withoutFailed(Lineage item, PendingCleanup pendingCleanup) {
        Map<String, ChildGroup> fans = new TreeMap<>(pendingCleanup.fans());
        fans.computeIfPresent(item.node(), (node, childGroup) -> {
            ChildGroup.Counts was = childGroup.counts();
            ChildGroup.Counts counts =
                    new ChildGroup.Counts(0, 0, 0, 0, was.completed(), was.failed() - 1, was.cancelled() + 1);
            return new ChildGroup(
                    node, childGroup.pass(), childGroup.stage(), childGroup.failFast(), counts, childGroup.reading());
        });
        return new PendingCleanup(
                pendingCleanup.undo(),
                fans,
                pendingCleanup.closing(),
                pendingCleanup.confirmations(),
                pendingCleanup.rerun());
    }

    private @Nullable Object replacement(String type, String field, JsonNode value) {
        return switch (field) {
            case "title", "comment", "reason" -> TEXT;
            case "ask", "people" -> PEOPLE;
            case "claimedBy", "onBehalfOf" -> aliasOf(value.asText());
            case "to" -> type.equals(Event.EXECUTION_UNWINDING) ? value : aliasOf(value.asText());
            case "voided" ->
                value.valueStream().map(voter -> aliasOf(voter.asText())).toList();
            case "error" -> Failure.of(value.path("code").asText(), TEXT);
            default -> IMPERSONAL.contains(field) ? value : null;
        };
    }

    private Decision decision(Decision made) {
        return Decision.of(alias(made.actor().orElse(null)), made.verdict(), made.cause(), null, made.at())
                .withOnBehalfOf(alias(made.onBehalfOf().orElse(null)));
    }

    private String aliasOf(String person) {
        return "erased-" + aliases.hashString(person, UTF_8).toString().substring(0, 8);
    }
}
