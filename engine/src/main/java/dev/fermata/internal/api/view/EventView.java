package dev.fermata.internal.api.view;

import dev.fermata.event.Event;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A stored event and its execution, as the public {@link Event}. */
public record EventView(Origin origin, EventRow row) implements Event {
    @Override
    public int seq() {
        return row.seq();
    }

    @Override
    public String type() {
        return row.type();
    }

    @Override
    public Instant at() {
        return row.at();
    }

    @Override
    public String tenant() {
        return origin.tenant();
    }

    @Override
    public UUID executionId() {
        return origin.id();
    }

    @Override
    public String workflow() {
        return origin.definition().workflow();
    }

    @Override
    public int version() {
        return origin.definition().version();
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(origin.key());
    }

    @Override
    public Optional<String> node() {
        return Optional.ofNullable(row.node());
    }

    @Override
    public Optional<String> actor() {
        return Optional.ofNullable(row.actor());
    }

    @Override
    public Optional<UUID> suspensionId() {
        return Optional.ofNullable(row.suspensionId());
    }

    @Override
    public Json data() {
        return Json.parse(row.data());
    }

    @Override
    public String toString() {
        return type() + " " + id();
    }
}
