package dev.fermata.internal.store;

import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import java.util.Collection;
import java.util.Map;

/** The shapes of the workflow versions that any instance has ever registered. */
public interface DefinitionStore {
    /** Stores those that are not stored yet. */
    void add(Collection<Definition<?>> definitions);

    Map<DefinitionId, String> fingerprints(Collection<DefinitionId> ids);
}
