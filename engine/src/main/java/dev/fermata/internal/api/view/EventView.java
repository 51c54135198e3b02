package dev.fermata.internal.api.view;

import dev.fermata.event.Event;
import dev.fermata.internal.event.data.EventRecords;
import dev.fermata.internal.execution.transition.EventRow;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.json.SparseJson;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A stored event and its execution, as the public {@link Event}. Its data is parsed only on demand. */
public record EventView(
        int seq,
        String type,
        Instant at,
        String tenant,
        UUID executionId,
        String workflow,
        int version,
        Optional<String> key,
        Optional<String> node,
        Optional<String> actor,
        Optional<UUID> suspensionId,
        String storedData)
        implements Event {
    public EventView(Origin origin, EventRow row) {
        this(
                row.seq(),
                row.type(),
                row.at(),
                origin.tenant(),
                origin.id(),
                origin.definition().workflow(),
                origin.definition().version(),
                Optional.ofNullable(origin.key()),
                Optional.ofNullable(row.node()),
                Optional.ofNullable(row.actor()),
                Optional.ofNullable(row.suspensionId()),
                row.data());
    }

    @Override
    public Json data() {
        return Json.of(new SparseJson(storedData, EventRecords.fieldsOf(type)));
    }

    @Override
    public String toString() {
        return type + " " + id();
    }
}
