package dev.fermata.internal.retention.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.approval.ballot.Ballot;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.internal.approval.ballot.LevelVoters;
import dev.fermata.internal.approval.ballot.Person;
import dev.fermata.internal.approval.ballot.Vote;
import dev.fermata.internal.event.data.EventRecords;
import dev.fermata.internal.event.data.Personal;
import dev.fermata.internal.execution.transition.ChildGroup;
import dev.fermata.internal.execution.transition.ChildGroup.Counts;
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
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The replacement values of one erasure, which keep the shape that readers expect. Each user id gets an alias, so that
 * votes can still be told apart. The aliases are keyed hashes whose key is random and never stored.
 */
public final class Redaction {
    public static final String TEXT = "(erased)";
    public static final Assignees PEOPLE = Assignees.user(TEXT);
    public static final SuspensionDefinition.Policy POLICY = new SuspensionDefinition.Policy(
            List.of(Level.of(PEOPLE, Expiry.at(Instant.EPOCH))),
            TimeoutBehavior.FAIL,
            new SuspensionDefinition.Paths(new Exit.End(TEXT), new Exit.End(TEXT), null, null, false));

    private final HashFunction aliases =
            Hashing.hmacSha256(UUID.randomUUID().toString().getBytes(UTF_8));

    public @Nullable String alias(@Nullable String person) {
        return person == null ? null : aliasOf(person);
    }

    /** Replaces the fields that are marked {@link Personal}, keeps the impersonal ones, and drops any other. */
    public String eventData(String type, String data) {
        JsonNode stored = JsonBinding.read(data, JsonNode.class);
        Map<String, Object> kept = new LinkedHashMap<>();
        for (RecordComponent component :
                EventRecords.recordOf(type).map(Class::getRecordComponents).orElse(new RecordComponent[0])) {
            JsonNode value = stored.get(component.getName());
            Personal mark = component.getAnnotation(Personal.class);
            if (value != null && (mark != null || EventRecords.isImpersonal(component))) {
                kept.put(component.getName(), mark == null ? value : replacement(mark.value(), value));
            }
        }
        return JsonBinding.write(kept);
    }

    /** Keeps only which votes counted, and how many were needed. */
    public Ballot ballot(LevelVoters voters) {
        Ballot ballot = voters.ballot();
        Quorum needed = Quorum.of(Math.max(1, Math.min(Limits.QUORUM, voters.needed())));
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

    /** Keeps only the counts of children. A batch loses its cursor, and its failed items can no longer be retried. */
    public static PendingCleanup cleanup(PendingCleanup cleanup) {
        Map<String, ChildGroup> groups = Maps.transformValues(
                cleanup.childGroups(),
                group -> new ChildGroup(
                        group.node(), group.pass(), group.stage(), group.failFast(), group.counts(), null));
        return new PendingCleanup(List.of(), new TreeMap<>(groups), null);
    }

    /**
     * For the parent of a failed item whose state is erased. The item counts as cancelled, so no retry waits for it.
     */
    public static PendingCleanup withoutFailed(Lineage item, PendingCleanup cleanup) {
        ChildGroup group = cleanup.childGroups().get(item.node());
        if (group == null) {
            return cleanup;
        }
        Counts before = group.counts();
        Counts counts = new Counts(0, 0, 0, 0, before.completed(), before.failed() - 1, before.cancelled() + 1);
        return cleanup.with(
                new ChildGroup(group.node(), group.pass(), group.stage(), group.failFast(), counts, group.reading()));
    }

    private Object replacement(Personal.Kind kind, JsonNode value) {
        return switch (kind) {
            case TEXT -> TEXT;
            case USER_ID -> aliasOf(value.asText());
            case USER_IDS ->
                value.valueStream().map(user -> aliasOf(user.asText())).toList();
            case ASSIGNEES -> PEOPLE;
            case FAILURE -> Failure.of(value.path("code").asText(), TEXT);
        };
    }

    private Decision decision(Decision original) {
        return Decision.of(
                        alias(original.actor().orElse(null)), original.verdict(), original.cause(), null, original.at())
                .withOnBehalfOf(alias(original.onBehalfOf().orElse(null)));
    }

    private String aliasOf(String person) {
        return "erased-" + aliases.hashString(person, UTF_8).toString().substring(0, 8);
    }
}
