package dev.fermata.internal.event.export;

import com.google.common.collect.ImmutableMap;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.store.EvidenceStore.Entry;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.SuspensionStatus;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One decision as every export shows it. */
record DecisionLine(Entry entry, boolean counts) {
    private interface Field {
        @Nullable
        Object of(DecisionLine line);
    }

    private static final Map<String, Field> FIELDS = ImmutableMap.<String, Field>builder()
            .put("at", line -> line.decision().at().toString())
            .put("workflow", line -> line.suspension().workflow())
            .put("key", line -> line.entry.key())
            .put("executionId", line -> line.suspension().executionId().toString())
            .put("initiator", line -> line.suspension().initiator())
            .put("node", line -> line.suspension().node())
            .put("suspensionId", line -> line.suspension().id().toString())
            .put("round", line -> line.suspension().ballot().returns() + 1)
            .put("level", line -> line.suspension().level())
            .put("status", line -> EnumNames.of(line.suspension().state().status()))
            .put("ask", line -> line.entry.ask())
            .put("title", line -> line.entry.seen().title())
            .put("payload", line -> Json.parse(line.entry.seen().payload()))
            .put(
                    "payloadDigest",
                    line -> SuspensionRow.digestOf(line.entry.seen().payload()))
            .put("actor", line -> line.decision().actor().orElse(null))
            .put("onBehalfOf", line -> line.decision().onBehalfOf().orElse(null))
            .put("verdict", line -> EnumNames.of(line.decision().verdict()))
            .put("cause", line -> EnumNames.of(line.decision().cause()))
            .put("comment", line -> line.decision().comment().orElse(null))
            .put("answers", line -> line.decision().answers().orElse(null))
            .put("edits", line -> line.decision().edits().orElse(null))
            .put("counts", DecisionLine::counts)
            .buildOrThrow();

    static final List<String> NAMES = List.copyOf(FIELDS.keySet());

    /** An escalation may drop a vote, and a later level may void it, so the last level decides whether it counts. */
    static DecisionLine of(Entry entry, Function<UUID, SuspensionRow> suspensions, Predicate<SuspensionRow> isVoid) {
        SuspensionRow level = entry.suspension();
        List<Decision> all = level.state().decisions();
        List<Decision> later = new ArrayList<>(all.subList(entry.seq(), all.size()));
        while (level.state().status() == SuspensionStatus.EXPIRED
                && level.state().successorId() != null) {
            level = suspensions.apply(level.state().successorId());
            later.addAll(level.state().decisions());
        }
        // Nobody votes again while their vote stands, so a later one of theirs shows that this one was void.
        Decision decision = entry.decision();
        boolean latest = isVote(decision)
                && later.stream()
                        .filter(DecisionLine::isVote)
                        .noneMatch(other -> other.actor().equals(decision.actor()));
        boolean counted =
                latest && level.counted().stream().anyMatch(vote -> vote.actor().equals(decision.actor()));
        return new DecisionLine(entry, counted && !(entry.mayBeVoid() && isVoid.test(level)));
    }

    /** In the order of {@link #NAMES}. */
    Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        FIELDS.forEach((name, field) -> fields.put(name, field.of(this)));
        return fields;
    }

    private static boolean isVote(Decision decision) {
        return decision.cause() != Cause.VOTERS_CHANGED;
    }

    private Decision decision() {
        return entry.decision();
    }

    private SuspensionRow suspension() {
        return entry.suspension();
    }
}
