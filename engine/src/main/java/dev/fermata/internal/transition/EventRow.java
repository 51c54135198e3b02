package dev.fermata.internal.transition;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stored entry of an execution's history. */
public record EventRow(
        int seq,
        String type,
        Instant at,
        @Nullable String node,
        @Nullable String actor,
        @Nullable UUID suspensionId,
        String data) {}
