package dev.fermata.internal.event.export;

import dev.fermata.execution.Execution;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.addon.shared.QuorumJson;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an execution's export holds besides its decisions. */
final class ExportSections {
    private ExportSections() {}

    record Header(
            UUID id,
            @Nullable UUID parentId,
            String workflow,
            int version,
            @Nullable String key,
            @Nullable String initiator,
            String status,
            @Nullable String outcome,
            Instant createdAt,
            @Nullable Instant endedAt) {
        static Header of(Execution execution) {
            return new Header(
                    execution.id(),
                    execution.parentId().orElse(null),
                    execution.workflow(),
                    execution.version(),
                    execution.key().orElse(null),
                    execution.initiator().orElse(null),
                    EnumNames.of(execution.status()),
                    execution.outcome().orElse(null),
                    execution.createdAt(),
                    execution.endedAt().orElse(null));
        }
    }

    record SuspensionEntry(
            UUID id,
            String node,
            int level,
            String title,
            Json originalPayload,
            Json payload,
            @Nullable Assignees ask,
            @Nullable Json quorum,
            @Nullable Set<String> voters,
            Set<String> excludedUsers,
            @Nullable String signal,
            String status,
            Instant createdAt,
            Instant expiresAt,
            @Nullable Instant closedAt,
            @Nullable UUID successorId) {
        static SuspensionEntry of(Suspension suspension) {
            return new SuspensionEntry(
                    suspension.id(),
                    suspension.node(),
                    suspension.level(),
                    suspension.title(),
                    suspension.originalPayload(),
                    suspension.payload(),
                    suspension.ask().orElse(null),
                    suspension
                            .voting()
                            .map(Voting::quorum)
                            .map(QuorumJson::write)
                            .orElse(null),
                    suspension.voting().flatMap(Voting::voters).orElse(null),
                    suspension.voting().map(Voting::excludedUsers).orElse(Set.of()),
                    suspension.signal().orElse(null),
                    EnumNames.of(suspension.status()),
                    suspension.createdAt(),
                    suspension.expiresAt(),
                    suspension.closedAt().orElse(null),
                    suspension.successorId().orElse(null));
        }
    }

    record EventEntry(
            int seq,
            String type,
            Instant at,
            @Nullable String node,
            @Nullable String actor,
            @Nullable UUID suspensionId,
            Json data) {
        static EventEntry of(EventRow event) {
            return new EventEntry(
                    event.seq(),
                    event.type(),
                    event.at(),
                    event.node(),
                    event.actor(),
                    event.suspensionId(),
                    Json.parse(event.data()));
        }
    }
}
