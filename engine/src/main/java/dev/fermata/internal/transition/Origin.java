package dev.fermata.internal.transition;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.definition.DefinitionId;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about an execution.
 *
 * @param inputDigest tells a repeated start from a conflicting one; null if there is no key
 */
public record Origin(
        UUID id,
        String tenant,
        DefinitionId definition,
        @Nullable String key,
        @Nullable String inputDigest,
        @Nullable String initiator) {

    public boolean hasKeyOf(Origin other) {
        return key != null
                && key.equals(other.key)
                && tenant.equals(other.tenant)
                && definition.workflow().equals(other.definition.workflow());
    }

    boolean isOwnedBy(Actor actor) {
        return actor.hasRole(Role.ADMIN) || actor.id().equals(initiator);
    }
}
