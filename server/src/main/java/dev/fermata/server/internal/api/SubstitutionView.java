package dev.fermata.server.internal.api;

import dev.fermata.identity.Substitution;
import dev.fermata.internal.text.EnumNames;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record SubstitutionView(
        UUID id,
        String absent,
        String substitute,
        Instant from,
        Instant until,
        String status,
        String namedBy,
        Instant namedAt,
        @Nullable String endedBy,
        @Nullable Instant endedAt) {

    static SubstitutionView of(Substitution substitution) {
        return new SubstitutionView(
                substitution.id(),
                substitution.absent(),
                substitution.substitute(),
                substitution.from(),
                substitution.until(),
                EnumNames.of(substitution.status()),
                substitution.namedBy(),
                substitution.namedAt(),
                substitution.endedBy().orElse(null),
                substitution.endedAt().orElse(null));
    }
}
