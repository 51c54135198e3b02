package dev.fermata.server.internal.api;

import dev.fermata.internal.text.EnumNames;
import dev.fermata.json.Json;
import dev.fermata.suspension.Decision;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record DecisionView(
        @Nullable String actor,
        String verdict,
        String cause,
        @Nullable String comment,
        Instant at,
        @Nullable String onBehalfOf,
        @Nullable Json answers,
        @Nullable Json edits) {
    static DecisionView of(Decision decision) {
        return new DecisionView(
                decision.actor().orElse(null),
                EnumNames.of(decision.verdict()),
                EnumNames.of(decision.cause()),
                decision.comment().orElse(null),
                decision.at(),
                decision.onBehalfOf().orElse(null),
                decision.answers().orElse(null),
                decision.edits().orElse(null));
    }
}
