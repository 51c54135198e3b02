package dev.fermata.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Ordering;
import com.google.common.collect.Sets;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a value differs from what was read back from its JSON. It compares fields, because {@code equals} is
 * often missing or looks only at an id, and never names the field.
 */
final class Comparison {
    private static final Set<Object> EMPTY =
            Set.of(Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty());

    private static final String CHECK_THE_CODE =
            "Its constructor, setter or serializer must leave a stored value as it is.";

    /** The problem continues a sentence about the field, and names no value. */
    record Difference(String path, String problem) {
        Difference in(String step) {
            return new Difference(step + path, problem);
        }

        String describe() {
            return (path.isEmpty() ? "The value" : "The field " + Text.quote(path.replaceFirst("^\\.", ""))) + " "
                    + problem;
        }
    }

    private final Structure structure;

    /** The objects on the path to the current one, since Jackson can be configured to store cycles. */
    private @Nullable Set<Object> ancestors;

    private Comparison(Structure structure) {
        this.structure = structure;
    }

    static @Nullable Difference between(@Nullable Object given, @Nullable Object read, Structure structure) {
        return new Comparison(structure).compare(given, read);
    }

    @SuppressWarnings("ReferenceEquality") // An enum constant, or a shortcut.
    private @Nullable Difference compare(@Nullable Object given, @Nullable Object read) {
        if (given == read) {
            return null;
        } else if (given == null || read == null) {
            return isNullInJson(given) && isNullInJson(read) ? null : changed();
        } else if (given instanceof String || given instanceof Integer || given instanceof Long) {
            return given.equals(read) ? null : given.getClass() == read.getClass() ? changed() : retyped(given, read);
        } else if (given instanceof Collection<?> members && read instanceof Collection<?> readMembers) {
            Difference difference = compareCollections(members, readMembers);
            return difference != null ? difference : compareAddedFields(given, read);
        } else if (given instanceof Map<?, ?> map && read instanceof Map<?, ?> readMap) {
            Difference difference = compareMaps(map, readMap);
            return difference != null ? difference : compareAddedFields(given, read);
        } else if (isJson(given) && (given instanceof Json ? read instanceof Json : read instanceof JsonNode)) {
            return given.equals(read) || digest(given).equals(digest(read)) ? null : changed();
        } else if (given.getClass() != read.getClass()) {
            return Classes.isJdk(given.getClass()) && given.equals(read) && read.equals(given)
                    ? null
                    : retyped(given, read);
        } else if (given instanceof Optional<?> optional) {
            return optional.isPresent() == ((Optional<?>) read).isPresent()
                    ? compare(optional.orElse(null), ((Optional<?>) read).orElse(null))
                    : changed();
        } else if (given instanceof AtomicReference<?> reference) {
            return compare(reference.get(), ((AtomicReference<?>) read).get());
        } else if (given.getClass().isArray()) {
            return compareArrays(given, read);
        }
        Structure.Parts parts = structure.get(given.getClass());
        if (parts.opaque()) {
            return (parts.hasEquals() ? given.equals(read) : given.toString().equals(read.toString()))
                    ? null
                    : changed();
        }
        return compareFields(parts.fields(), given, read);
    }

    private @Nullable Difference compareFields(List<Field> fields, Object given, Object read) {
        if (!(given instanceof Record) && !ancestors().add(given)) {
            return null;
        }
        Difference difference = null;
        for (int i = 0; difference == null && i < fields.size(); i++) {
            Field field = fields.get(i);
            difference = compare(Structure.get(field, given), Structure.get(field, read));
            difference = difference == null ? null : difference.in("." + field.getName());
        }
        if (ancestors != null) {
            ancestors.remove(given);
        }
        return difference;
    }

    private @Nullable Difference compareAddedFields(Object given, Object read) {
        List<Field> fields = structure.get(given.getClass()).fields();
        if (fields.isEmpty()) {
            return null;
        }
        return given.getClass() == read.getClass() ? compareFields(fields, given, read) : retyped(given, read);
    }

    private @Nullable Difference compareCollections(Collection<?> given, Collection<?> read) {
        if (given instanceof Set != read instanceof Set) {
            return new Difference("", "holds a Set, and would read back as a List. Declare it as a Set.");
        } else if (given.size() != read.size()) {
            return new Difference("", "would read back with another number of members. " + CHECK_THE_CODE);
        } else if (hasComparator(given) && !hasComparator(read)) {
            return lostComparator();
        }
        Iterator<?> others = read.iterator();
        int index = 0;
        for (Object member : given) {
            Difference difference = compare(member, others.next());
            if (difference != null) {
                return read.getClass() == HashSet.class
                        ? compareInAnyOrder(given, read)
                        : difference.in("[" + index + "]");
            }
            index++;
        }
        return null;
    }

    /** A set that is declared as a {@code HashSet} comes back in another order. */
    private @Nullable Difference compareInAnyOrder(Collection<?> given, Collection<?> read) {
        ListMultimap<Integer, @Nullable Object> left = LinkedListMultimap.create();
        read.forEach(member -> left.put(Objects.hashCode(member), member));
        for (Object member : given) {
            // An identity hash code, at any depth, finds nothing, so all members are tried next.
            if (!removeSame(member, left.get(Objects.hashCode(member))) && !removeSame(member, left.values())) {
                Difference difference = compare(member, left.values().iterator().next());
                return requireNonNull(difference).in("[]");
            }
        }
        return null;
    }

    private boolean removeSame(@Nullable Object member, Collection<@Nullable Object> candidates) {
        for (Iterator<@Nullable Object> each = candidates.iterator(); each.hasNext(); ) {
            if (compare(member, each.next()) == null) {
                each.remove();
                return true;
            }
        }
        return false;
    }

    private @Nullable Difference compareMaps(Map<?, ?> given, Map<?, ?> read) {
        if (given.size() != read.size()) {
            return new Difference("", "would read back with another number of entries. " + CHECK_THE_CODE);
        } else if (!(given instanceof HashMap) && hasComparator(given.keySet()) && !hasComparator(read.keySet())) {
            return lostComparator();
        }
        for (Map.Entry<?, ?> entry : given.entrySet()) {
            Object value = read.get(entry.getKey());
            if (value == null && !read.containsKey(entry.getKey())) {
                return new Difference(
                        "",
                        "has a key that would read back as another. JSON keys are text, so declare them as String,"
                                + " a number, an enum, a UUID or a date.");
            }
            Difference difference = compare(entry.getValue(), value);
            if (difference != null) {
                return difference.in("." + entry.getKey());
            }
        }
        return null;
    }

    private @Nullable Difference compareArrays(Object given, Object read) {
        if (given.getClass().getComponentType().isPrimitive()) {
            return Objects.deepEquals(given, read) ? null : changed();
        }
        return compareCollections(Arrays.asList((Object[]) given), Arrays.asList((Object[]) read));
    }

    private Set<Object> ancestors() {
        if (ancestors == null) {
            ancestors = Sets.newIdentityHashSet();
        }
        return ancestors;
    }

    /** A spliterator also reveals a sorted set behind an unmodifiable view. */
    private static boolean hasComparator(Collection<?> members) {
        Comparator<?> comparator = null;
        if (members instanceof SortedSet<?> sorted) {
            comparator = sorted.comparator();
        } else if (members instanceof PriorityQueue<?> queue) {
            comparator = queue.comparator();
        } else if (members instanceof Set && !(members instanceof HashSet)) {
            Spliterator<?> spliterator = members.spliterator();
            comparator = spliterator.hasCharacteristics(Spliterator.SORTED) ? spliterator.getComparator() : null;
        }
        return comparator != null
                && !comparator.equals(Comparator.naturalOrder())
                && !comparator.equals(Ordering.natural());
    }

    /** JSON has one null for all of these. */
    private static boolean isNullInJson(@Nullable Object value) {
        return value == null
                || EMPTY.contains(value)
                || (isJson(value) && value.toString().equals("null"));
    }

    private static boolean isJson(Object value) {
        return value instanceof Json || value instanceof JsonNode;
    }

    private static String digest(Object json) {
        return JsonText.digest(JsonBinding.write(json));
    }

    private static Difference changed() {
        return new Difference(
                "",
                "would read back with another value. " + CHECK_THE_CODE
                        + " If it need not be kept, mark it transient or @JsonIgnore.");
    }

    private static Difference lostComparator() {
        return new Difference(
                "",
                "would lose its comparator. Use the natural order or a List, or have the constructor copy it into one with that comparator.");
    }

    private static Difference retyped(Object given, Object read) {
        String advice = read.getClass().isInstance(given) && !Classes.isJdk(read.getClass())
                ? "Make " + Classes.name(read.getClass()) + " sealed, or give it @JsonTypeInfo."
                : "Declare it with its own type, or with a sealed one.";
        String readAs = read instanceof Map ? "Map" : read instanceof List ? "List" : Classes.name(read.getClass());
        return new Difference(
                "", "holds " + Classes.name(given.getClass()) + ", and would read back as " + readAs + ". " + advice);
    }
}
