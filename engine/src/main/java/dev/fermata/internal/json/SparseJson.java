package dev.fermata.internal.json;

import java.util.Set;

/**
 * The JSON of an object that leaves out its empty fields. {@code Json.of} takes it, and then knows that a missing one
 * of these fields was not renamed.
 */
public record SparseJson(String json, Set<String> fields) {}
