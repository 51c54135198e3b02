package dev.fermata.server.internal.api;

import dev.fermata.approval.Approval;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record ApprovalView(
        UUID id,
        @Nullable String key,
        @Nullable String initiator,
        String status,
        @Nullable String cause,
        Json payload,
        Json originalPayload,
        String payloadDigest,
        UUID suspensionId,
        List<DecisionView> decisions) {

    static ApprovalView of(Approval approval) {
        Suspension level = approval.suspension();
        return new ApprovalView(
                approval.id(),
                approval.key().orElse(null),
                approval.initiator().orElse(null),
                EnumNames.of(approval.status()),
                approval.cause().map(EnumNames::of).orElse(null),
                level.payload(),
                level.originalPayload(),
                level.payloadDigest(),
                level.id(),
                level.voting().map(Voting::votes).orElseThrow().stream()
                        .map(DecisionView::of)
                        .toList());
    }
}
