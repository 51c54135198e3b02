package dev.fermata.internal.execution.transition;

import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.json.Json;

/** What ended a wait at a node, and where to go once the node's own function has put it into the state. */
public record WaitResult(String node, Json value, Exit exit) {}
