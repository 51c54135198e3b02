package dev.fermata.server.internal.api;

import dev.fermata.execution.Execution;
import dev.fermata.execution.Failure;
import dev.fermata.execution.Progress;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record ExecutionView(
        UUID id,
        String workflow,
        int version,
        @Nullable String key,
        @Nullable String initiator,
        @Nullable Instant slot,
        String status,
        String node,
        Json state,
        @Nullable String outcome,
        @Nullable Failure error,
        @Nullable UUID suspensionId,
        @Nullable UUID parentId,
        @Nullable Progress progress,
        @Nullable String unwindingTo,
        @Nullable String stalledUndoKey,
        Instant createdAt,
        @Nullable Instant endedAt,
        @Nullable Instant erasedAt) {

    static ExecutionView of(Execution execution) {
        return new ExecutionView(
                execution.id(),
                execution.workflow(),
                execution.version(),
                execution.key().orElse(null),
                execution.initiator().orElse(null),
                execution.slot().orElse(null),
                EnumNames.of(execution.status()),
                execution.node(),
                execution.state(),
                execution.outcome().orElse(null),
                execution.error().orElse(null),
                execution.suspensionId().orElse(null),
                execution.parentId().orElse(null),
                execution.progress().orElse(null),
                execution.unwindingTo().map(EnumNames::of).orElse(null),
                execution.stalledUndoKey().orElse(null),
                execution.createdAt(),
                execution.endedAt().orElse(null),
                execution.erasedAt().orElse(null));
    }
}
