package dev.fermata.workflow;

import dev.fermata.json.Json;

/** The nodes and edges of one workflow version, without its code. Immutable. */
public interface Diagram {
    /** A Mermaid flowchart. Names are escaped, so none is read as markup. */
    String toMermaid();

    /** An object with {@code workflow}, {@code version}, {@code start}, {@code nodes} and {@code edges}. */
    Json toJson();
}
