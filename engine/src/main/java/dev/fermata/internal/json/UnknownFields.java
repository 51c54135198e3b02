package dev.fermata.internal.json;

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
 * some is matched with its successor. Where that would be a guess it refuses, since a field on the wrong object, such as
 * another payee's account, is worse than a stall.
 */
final class UnknownFields {
    /** An object in a value. All members of one collection have the same place. */
    private final class Part {
        final Object object;
        final String place;

        @Nullable
        Part match;

        private @Nullable String content;

        Part(Object object, String place) {
            this.object = object;
            this.place = place;
        }

        List<Object> byContent() {
            content = content == null ? digest(object) : content;
            return List.of(object.getClass(), content);
        }

        List<Object> byPlace() {
            return List.of(object.getClass(), place);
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

    /** For a value that takes the place of the one that was read. */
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
        List<Part> fresh = fields.parts(after);
        fields.match(old, fresh);
        Set<Object> open = new HashSet<>();
        unmatched(fresh).forEach(part -> open.addAll(List.of(part.object.getClass(), part.place)));
        for (Part part : unmatched(old)) {
            // With nothing new that could stand for it, it was removed, and its fields go with it.
            if (open.contains(part.object.getClass()) || open.contains(part.place)) {
                refuse(part.object, part.place, part.unknown());
            }
        }
        return fields;
    }

    /** For a value that was taken out of the one that was read, such as an item for a child. */
    static UnknownFields copied(Object from, ReadContext readContext, List<?> copies, Mappers mappers) {
        UnknownFields fields = new UnknownFields(mappers, readContext.unknown);
        List<Part> fresh = new ArrayList<>();
        copies.forEach(copy -> fresh.addAll(fields.parts(copy)));
        fields.pairEqual(fields.parts(from), fresh, Part::byContent);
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
                refuse(object, part.place, part.unknown());
            }
        });
    }

    private void match(List<Part> old, List<Part> fresh) {
        boolean haveRoots =
                !old.isEmpty() && !fresh.isEmpty() && old.get(0).place.isEmpty();
        if (haveRoots && old.get(0).byPlace().equals(fresh.get(0).byPlace())) {
            pair(old.get(0), fresh.get(0));
        }
        pairEqual(old, fresh, part -> List.of(part.place, part.byContent()));
        pairEqual(old, fresh, Part::byContent);
        Map<Object, List<Part>> freshByPlace = fresh.stream().collect(groupingBy(Part::byPlace));
        old.stream().collect(groupingBy(Part::byPlace)).forEach((place, group) -> {
            if (unmatched(group).stream().anyMatch(part -> !part.unknown().isEmpty())) {
                pairChanged(group, freshByPlace.getOrDefault(place, List.of()));
            }
        });
    }

    /** Objects that the class sees as equal keep their order, which says nothing once one of them has gone. */
    private void pairEqual(List<Part> old, List<Part> fresh, Function<Part, Object> key) {
        Map<Object, List<Part>> freshByKey = unmatched(fresh).stream().collect(groupingBy(key));
        unmatched(old).stream().collect(groupingBy(key)).forEach((same, group) -> {
            List<Part> successors = freshByKey.getOrDefault(same, List.of());
            boolean alike = group.stream().map(Part::unknown).distinct().count() == 1;
            if (!alike && !successors.isEmpty() && successors.size() != group.size()) {
                group.forEach(part -> refuse(part.object, part.place, part.unknown()));
            }
            for (int i = 0; i < Math.min(group.size(), successors.size()); i++) {
                pair(group.get(i), successors.get(i));
            }
        });
    }

    /** A changed object is known by the values that it has kept and that no other object in its place has. */
    private void pairChanged(List<Part> old, List<Part> fresh) {
        Map<List<Object>, List<Part>> freshByValue = byFieldValue(fresh);
        Map<Part, Set<Part>> candidates = new HashMap<>();
        byFieldValue(old).forEach((value, owners) -> {
            List<Part> heirs = freshByValue.getOrDefault(value, List.of());
            if (owners.size() == 1 && heirs.size() == 1 && owners.get(0).match == null && heirs.get(0).match == null) {
                candidates
                        .computeIfAbsent(owners.get(0), part -> new HashSet<>())
                        .add(heirs.get(0));
                candidates
                        .computeIfAbsent(heirs.get(0), part -> new HashSet<>())
                        .add(owners.get(0));
            }
        });
        for (Part part : unmatched(old)) {
            Set<Part> heirs = candidates.getOrDefault(part, Set.of());
            Part heir = heirs.size() == 1 ? heirs.iterator().next() : null;
            if (heir != null && Set.of(part).equals(candidates.get(heir)) && (isSingle(part) || keptMost(part, heir))) {
                pair(part, heir);
            }
        }
    }

    private static boolean isSingle(Part part) {
        return !part.place.endsWith("[]");
    }

    /** A member that was added while another was removed may share a value with it by chance. */
    private boolean keptMost(Part old, Part fresh) {
        List<Field> fields = mappers.structure().get(old.object.getClass()).fields();
        long kept = fields.stream()
                .filter(field ->
                        digest(Structure.get(field, old.object)).equals(digest(Structure.get(field, fresh.object))))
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

    private void pair(Part old, Part fresh) {
        old.match = fresh;
        fresh.match = old;
        Part other = predecessors.putIfAbsent(fresh.object, old);
        if (other != null && !other.unknown().equals(old.unknown())) {
            refuse(old.object, old.place, old.unknown());
            refuse(other.object, other.place, other.unknown());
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

    private void collect(@Nullable Object value, String place, List<Part> parts, Set<Object> open) {
        if (value == null || !open.add(value)) {
            return;
        } else if (value instanceof Optional<?> optional) {
            collect(optional.orElse(null), place, parts, open);
        } else if (value instanceof Object[] array) {
            collect(Arrays.asList(array), place, parts, open);
        } else if (value instanceof Collection<?> members) {
            members.forEach(member -> collect(member, place + "[]", parts, open));
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, member) -> collect(member, place + "." + key, parts, open));
        } else if (!(value instanceof Enum)
                && !mappers.structure().get(value.getClass()).opaque()) {
            parts.add(new Part(value, place));
            for (Field field : mappers.structure().get(value.getClass()).fields()) {
                collect(Structure.get(field, value), place + "." + field.getName(), parts, open);
            }
        }
        open.remove(value);
    }

    /** Does nothing if all of the fields are null, which is what a class makes of a missing one. */
    private static void refuse(Object object, String place, Map<String, String> unknown) {
        for (Map.Entry<String, String> field : unknown.entrySet()) {
            if (!field.getValue().equals("null")) {
                String type = Classes.name(object.getClass());
                throw new InvalidInputException("The stored field "
                        + Text.quote((place + "." + field.getKey()).substring(1)) + " would be lost: " + type
                        + " does not know it, and the new value has no object that it surely belongs to. Deploy the"
                        + " class that has the field or, if it was removed, mark " + type + " @JsonIgnoreProperties("
                        + Text.quote(field.getKey()) + ").");
            }
        }
    }
}
