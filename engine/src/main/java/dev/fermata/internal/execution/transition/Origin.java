package dev.fermata.internal.execution.transition;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about an execution, apart from its version when it is moved.
 *
 * @param inputDigest distinguishes a repeated start from a conflicting one; null if there is no key
 * @param slot the time that a schedule started it for
 * @param traceparent the W3C trace context that its spans continue
 */
public record Origin(
        UUID id,
        String tenant,
        DefinitionId definition,
        @Nullable String key,
        @Nullable String inputDigest,
        @Nullable String initiator,
        @Nullable Instant slot,
        @Nullable Lineage lineage,
        @Nullable String traceparent) {

    /** The origin of an execution that a caller starts. */
    public static Origin of(
            UUID id,
            String tenant,
            DefinitionId definition,
            @Nullable String key,
            @Nullable String inputDigest,
            @Nullable String initiator) {
        return new Origin(id, tenant, definition, key, inputDigest, initiator, null, null, null);
    }

    public Origin withSlot(Instant scheduled) {
        return new Origin(id, tenant, definition, key, inputDigest, initiator, scheduled, lineage, traceparent);
    }

    public Origin inTrace(@Nullable String parent) {
        return new Origin(id, tenant, definition, key, inputDigest, initiator, slot, lineage, parent);
    }

    Origin on(DefinitionId version) {
        return new Origin(id, tenant, version, key, inputDigest, initiator, slot, lineage, traceparent);
    }

    /** A child has no key, and inherits the rest. */
    Origin child(UUID childId, DefinitionId childDefinition, Lineage childLineage) {
        return new Origin(childId, tenant, childDefinition, null, null, initiator, slot, childLineage, traceparent);
    }

    boolean isOwnedBy(Actor actor) {
        return actor.hasRole(Role.ADMIN) || actor.id().equals(initiator);
    }
}
