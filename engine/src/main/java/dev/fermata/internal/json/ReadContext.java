package dev.fermata.internal.json;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** The state of one deserialization: how closely it must fit its class, and which fields the class did not know. */
final class ReadContext {
    /** Whether it was written from a class, with every field that the class then had. */
    final boolean isStored;

    /** The fields of its form or its type of event, which may be absent, and which the class may ignore. */
    final Set<String> declaredFields;

    /** For each object that was read, its unknown fields as JSON. */
    final IdentityHashMap<Object, Map<String, String>> unknown = new IdentityHashMap<>(2);

    /** The fields that some object lacked and that have no default, each with its class. */
    final Map<PropertyLayout.Property, PropertyLayout> missing = new HashMap<>();

    ReadContext(boolean isStored, Set<String> declaredFields) {
        this.isStored = isStored;
        this.declaredFields = declaredFields;
    }
}
