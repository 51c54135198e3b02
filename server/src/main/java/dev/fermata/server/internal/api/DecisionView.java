package dev.fermata.server.internal.api;

import dev.fermata.internal.text.Words;
import dev.fermata.suspension.Decision;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record DecisionView(
        @Nullable String actor,
        String verdict,
        String cause,
        @Nullable String comment,
        Instant at) {
    static DecisionView of(Decision decision) {
        return new DecisionView(
                decision.actor().orElse(null),
                Words.of(decision.verdict()),
                Words.of(decision.cause()),
                decision.comment().orElse(null),
                decision.at());
    }
}
