package dev.fermata.server.internal.api;

import dev.fermata.internal.text.EnumNames;
import dev.fermata.schedule.Run;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

record RunView(
        Instant slot,
        String cause,
        String status,
        @Nullable UUID executionId,
        @Nullable String error) {

    static RunView of(Run run) {
        return new RunView(
                run.slot(),
                EnumNames.of(run.cause()),
                EnumNames.of(run.status()),
                run.executionId().orElse(null),
                run.error().orElse(null));
    }
}
