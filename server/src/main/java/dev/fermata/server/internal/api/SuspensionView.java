package dev.fermata.server.internal.api;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.suspension.Suspension;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record SuspensionView(
        UUID id,
        UUID executionId,
        @Nullable String initiator,
        String workflow,
        String node,
        String title,
        Json payload,
        Json originalPayload,
        String payloadDigest,
        String status,
        int level,
        @Nullable Assignees ask,
        @Nullable VotingView voting,
        @Nullable String signal,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant closedAt,
        String timeoutBehavior,
        @Nullable UUID successorId,
        @Nullable String sweepError,
        List<DecisionView> decisions) {

    static SuspensionView of(Suspension suspension, Actor reader) {
        return new SuspensionView(
                suspension.id(),
                suspension.executionId(),
                suspension.initiator().orElse(null),
                suspension.workflow(),
                suspension.node(),
                suspension.title(),
                suspension.payload(),
                suspension.originalPayload(),
                suspension.payloadDigest(),
                EnumNames.of(suspension.status()),
                suspension.level(),
                suspension.ask().orElse(null),
                suspension.voting().map(voting -> VotingView.of(voting, reader)).orElse(null),
                suspension.signal().orElse(null),
                suspension.createdAt(),
                suspension.expiresAt(),
                suspension.closedAt().orElse(null),
                EnumNames.of(suspension.timeoutBehavior()),
                suspension.successorId().orElse(null),
                suspension.sweepError().orElse(null),
                suspension.decisions().stream().map(DecisionView::of).toList());
    }
}
