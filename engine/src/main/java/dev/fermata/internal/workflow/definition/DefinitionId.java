package dev.fermata.internal.workflow.definition;

/** Names one version of a workflow. */
public record DefinitionId(String workflow, int version) {
    @Override
    public String toString() {
        return workflow + " v" + version;
    }
}
