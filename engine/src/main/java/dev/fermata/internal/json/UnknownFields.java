package dev.fermata.internal.json;

import static dev.fermata.error.Localizable.text;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.Sets;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries the stored fields that a class does not know from a value to the one that replaces it. Each object that had
 * some is matched with its successor. Where that would be a guess it refuses, since a field on the wrong object, such
 * as another payee's account, is worse than a stall.
 */
final class UnknownFields {
    /** An object in a value. All members of one collection have the same path. */
    private final class Part {
        final Object object;
        final String path;

        @Nullable
        Part match;

        private @Nullable String content;

        Part(Object object, String path) {
            this.object = object;
            this.path = path;
        }

        List<Object> byContent() {
            content = content == null ? digest(object) : content;
            return List.of(object.getClass(), content);
        }

        List<Object> byPath() {
            return List.of(object.getClass(), path);
        }

        Map<String, String> unknown() {
            return stored.getOrDefault(object, Map.of());
        }
    }

    private final Mappers mappers;
    private final IdentityHashMap<Object, Map<String, String>> stored;
    private final IdentityHashMap<Object, Part> predecessors = new IdentityHashMap<>();
    private final Set<Object> written = Sets.newIdentityHashSet();

    private UnknownFields(Mappers mappers, IdentityHashMap<Object, Map<String, String>> stored) {
        this.mappers = mappers;
        this.stored = stored;
    }

    /** For a value that replaces the one that was read. */
    static UnknownFields carried(Object before, ReadContext readContext, Object after, Mappers mappers) {
        UnknownFields fields = new UnknownFields(mappers, readContext.unknown);
        List<Part> old = fields.parts(before);
        Set<Object> reachable = Sets.newIdentityHashSet();
        old.forEach(part -> reachable.add(part.object));
        readContext.unknown.forEach((object, unknown) -> {
            // A set has merged it with a member that differs only in these fields, or a constructor has copied it.
            if (!reachable.contains(object)) {
                refuse(object, "", unknown);
            }
        });
        List<Part> updated = fields.parts(after);
        fields.match(old, updated);
        Set<Object> open = new HashSet<>();
        unmatched(updated).forEach(part -> open.addAll(List.of(part.object.getClass(), part.path)));
        for (Part part : unmatched(old)) {
            // If no new object could be its successor, it was removed, and its fields go with it.
            if (open.contains(part.object.getClass()) || open.contains(part.path)) {
                refuse(part.object, part.path, part.unknown());
            }
        }
        return fields;
    }

    /** For a value that was taken out of the one that was read, such as an item for a child. */
    static UnknownFields copied(Object from, ReadContext readContext, List<?> copies, Mappers mappers) {
        UnknownFields fields = new UnknownFields(mappers, readContext.unknown);
        List<Part> updated = new ArrayList<>();
        copies.forEach(copy -> updated.addAll(fields.parts(copy)));
        fields.pairEqual(fields.parts(from), updated, Part::byContent);
        return fields;
    }

    void write(Object object, Set<String> ownNames, JsonGenerator out) throws IOException {
        Part predecessor = predecessors.get(object);
        if (predecessor != null) {
            for (Map.Entry<String, String> field : predecessor.unknown().entrySet()) {
                if (!ownNames.contains(field.getKey())) {
                    out.writeFieldName(field.getKey());
                    out.writeRawValue(field.getValue());
                }
            }
            written.add(object);
        }
    }

    /** A class that has a serializer of its own was never asked to write them. */
    void requireAllWritten() {
        predecessors.forEach((object, part) -> {
            if (!written.contains(object)) {
                refuse(object, part.path, part.unknown());
            }
        });
    }

    private void match(List<Part> old, List<Part> updated) {
        boolean haveRoots =
                !old.isEmpty() && !updated.isEmpty() && old.get(0).path.isEmpty();
        if (haveRoots && old.get(0).byPath().equals(updated.get(0).byPath())) {
            pair(old.get(0), updated.get(0));
        }
        pairEqual(old, updated, part -> List.of(part.path, part.byContent()));
        pairEqual(old, updated, Part::byContent);
        Map<Object, List<Part>> updatedByPath = updated.stream().collect(groupingBy(Part::byPath));
        old.stream().collect(groupingBy(Part::byPath)).forEach((path, group) -> {
            if (unmatched(group).stream().anyMatch(part -> !part.unknown().isEmpty())) {
                pairChanged(group, updatedByPath.getOrDefault(path, List.of()));
            }
        });
    }

    /** Equal objects are paired in order, which is ambiguous if their number has changed. */
    private void pairEqual(List<Part> old, List<Part> updated, Function<Part, Object> key) {
        Map<Object, List<Part>> updatedByKey = unmatched(updated).stream().collect(groupingBy(key));
        unmatched(old).stream().collect(groupingBy(key)).forEach((same, group) -> {
            List<Part> successors = updatedByKey.getOrDefault(same, List.of());
            boolean alike = group.stream().map(Part::unknown).distinct().count() == 1;
            if (!alike && !successors.isEmpty() && successors.size() != group.size()) {
                group.forEach(part -> refuse(part.object, part.path, part.unknown()));
            }
            for (int i = 0; i < Math.min(group.size(), successors.size()); i++) {
                pair(group.get(i), successors.get(i));
            }
        });
    }

    /** A changed object is recognised by the values that it has kept and that no other object at its path has. */
    private void pairChanged(List<Part> old, List<Part> updated) {
        Map<List<Object>, List<Part>> updatedByValue = byFieldValue(updated);
        Map<Part, Set<Part>> candidates = new HashMap<>();
        byFieldValue(old).forEach((value, owners) -> {
            List<Part> successors = updatedByValue.getOrDefault(value, List.of());
            if (owners.size() == 1
                    && successors.size() == 1
                    && owners.get(0).match == null
                    && successors.get(0).match == null) {
                candidates
                        .computeIfAbsent(owners.get(0), part -> new HashSet<>())
                        .add(successors.get(0));
                candidates
                        .computeIfAbsent(successors.get(0), part -> new HashSet<>())
                        .add(owners.get(0));
            }
        });
        for (Part part : unmatched(old)) {
            Set<Part> successors = candidates.getOrDefault(part, Set.of());
            Part successor = successors.size() == 1 ? successors.iterator().next() : null;
            if (successor != null
                    && Set.of(part).equals(candidates.get(successor))
                    && (isSingle(part) || keptMost(part, successor))) {
                pair(part, successor);
            }
        }
    }

    private static boolean isSingle(Part part) {
        return !part.path.endsWith("[]");
    }

    /** A member that was added while another was removed may share a value with it by chance. */
    private boolean keptMost(Part old, Part updated) {
        List<Field> fields = mappers.structure().get(old.object.getClass()).fields();
        long kept = fields.stream()
                .filter(field ->
                        digest(Structure.get(field, old.object)).equals(digest(Structure.get(field, updated.object))))
                .count();
        return 2 * kept >= fields.size();
    }

    private Map<List<Object>, List<Part>> byFieldValue(List<Part> parts) {
        Map<List<Object>, List<Part>> index = new LinkedHashMap<>();
        for (Part part : parts) {
            for (Field field : mappers.structure().get(part.object.getClass()).fields()) {
                Object value = Structure.get(field, part.object);
                if (value != null) {
                    index.computeIfAbsent(List.of(field, digest(value)), key -> new ArrayList<>())
                            .add(part);
                }
            }
        }
        return index;
    }

    private void pair(Part old, Part updated) {
        old.match = updated;
        updated.match = old;
        Part other = predecessors.putIfAbsent(updated.object, old);
        if (other != null && !other.unknown().equals(old.unknown())) {
            refuse(old.object, old.path, old.unknown());
            refuse(other.object, other.path, other.unknown());
        }
    }

    private static List<Part> unmatched(List<Part> parts) {
        return parts.stream().filter(part -> part.match == null).toList();
    }

    private String digest(@Nullable Object value) {
        return JsonText.sortedDigest(SetFinder.write(mappers.stored(), value));
    }

    private List<Part> parts(Object root) {
        List<Part> parts = new ArrayList<>();
        collect(root, "", parts, Sets.newIdentityHashSet());
        return parts;
    }

    private void collect(@Nullable Object value, String path, List<Part> parts, Set<Object> open) {
        if (value == null || !open.add(value)) {
            return;
        } else if (value instanceof Optional<?> optional) {
            collect(optional.orElse(null), path, parts, open);
        } else if (value instanceof Object[] array) {
            collect(Arrays.asList(array), path, parts, open);
        } else if (value instanceof Collection<?> members) {
            members.forEach(member -> collect(member, path + "[]", parts, open));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, member) -> collect(member, path + "." + key, parts, open));
        } else if (!(value instanceof Enum)
                && !mappers.structure().get(value.getClass()).opaque()) {
            parts.add(new Part(value, path));
            for (Field field : mappers.structure().get(value.getClass()).fields()) {
                collect(Structure.get(field, value), path + "." + field.getName(), parts, open);
            }
        }
        open.remove(value);
    }

    /** Does nothing if all of the fields are null, which is what a class makes of a missing one. */
    private static void refuse(Object object, String path, Map<String, String> unknown) {
        for (Map.Entry<String, String> field : unknown.entrySet()) {
            if (!field.getValue().equals("null")) {
                String type = Classes.name(object.getClass());
                throw new InvalidInputException(text(
                        "json.unknownFieldLost",
                        Text.quote((path + "." + field.getKey()).substring(1)),
                        type,
                        Text.quote(field.getKey())));
            }
        }
    }
}
