package dev.fermata.internal.json;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.SetFinder.Written;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Distinguishes a repeated start from a different one with the same key. The order of fields and of sets does not
 * count.
 */
public final class InputDigest {
    /** Prefixes a digest whose sets were sorted, so that no other orders need to be tried. */
    private static final String SORTED = "s";

    private static final int LARGEST_PERMUTED_SET = 7;

    /** Bounds the search for an order, which runs under the execution's lock. */
    private static final int SEARCHED_CHARACTERS = 2_000_000;

    private final String value;

    /** The input as 0.1.0 serialized it. Its stored digests depend on the iteration order of sets. */
    private final @Nullable Written earlier;

    private InputDigest(Written input, @Nullable Written earlier) {
        this.value = (input.sets().isEmpty() ? "" : SORTED) + JsonText.sortedDigest(input);
        this.earlier = earlier;
    }

    /** For a state. */
    public static InputDigest ofState(Object state) {
        Mappers mappers = Mappers.current();
        Written earlier;
        try {
            earlier = SetFinder.write(Mappers.GETTERS, state);
        } catch (InvalidInputException couldNotHaveBeenStarted) {
            earlier = null;
        }
        return new InputDigest(SetFinder.write(mappers.stored(), state), earlier);
    }

    /** For external JSON. Only the object that was read from it shows which arrays are sets. */
    public static InputDigest ofInput(String json, Object read) {
        Map<String, Integer> sets;
        try {
            sets = SetFinder.write(Mappers.current().stored(), read).sets();
        } catch (InvalidInputException onlyReadable) {
            sets = Map.of();
        }
        Written input = new Written(json, sets);
        return new InputDigest(input, input);
    }

    /** For one of the engine's own records. */
    public static InputDigest ofOwn(Object input) {
        Written written = SetFinder.write(JsonBinding.STORED, input);
        return new InputDigest(written, written);
    }

    /** Whether a value is the one that was stored as this JSON, whatever the order of its fields and of its sets. */
    public static boolean isSame(Object given, String stored) {
        Written written = SetFinder.write(JsonBinding.STORED, given);
        return JsonText.sortedDigest(written).equals(JsonText.sortedDigest(new Written(stored, written.sets())));
    }

    /** What to store. */
    public String value() {
        return value;
    }

    /** Whether the start that stored this digest had the same input. */
    public boolean matches(@Nullable String stored) {
        return value.equals(stored)
                || (stored != null && earlier != null && !stored.startsWith(SORTED) && inSomeOrder(earlier, stored));
    }

    private static boolean inSomeOrder(Written input, String stored) {
        if (JsonText.digest(input.json()).equals(stored)) {
            return true;
        }
        int tries = SEARCHED_CHARACTERS / Math.max(input.json().length(), 200);
        Map<Integer, List<List<Integer>>> ordersBySize = new HashMap<>();
        for (int attempt = 1; attempt <= tries; attempt++) {
            // The attempt's number, in a mixed radix, picks an order for each set.
            Map<String, UnaryOperator<List<String>>> chosen = new HashMap<>();
            int rest = attempt;
            for (Map.Entry<String, Integer> set : input.sets().entrySet()) {
                List<List<Integer>> orders = ordersBySize.computeIfAbsent(set.getValue(), size -> orders(size, tries));
                List<Integer> order = orders.get(rest % orders.size());
                rest /= orders.size();
                chosen.put(
                        set.getKey(),
                        members -> members.size() == order.size() ? Lists.transform(order, members::get) : members);
            }
            if (rest > 0) {
                return false;
            } else if (JsonText.digest(input.json(), chosen).equals(stored)) {
                return true;
            }
        }
        return false;
    }

    /** Every order of a small set. {@code Set.of} differs between JVMs only in where it begins and in its direction. */
    private static List<List<Integer>> orders(int size, int limit) {
        List<Integer> given = IntStream.range(0, size).boxed().toList();
        if (size <= LARGEST_PERMUTED_SET) {
            return List.copyOf(Collections2.permutations(given));
        }
        List<List<Integer>> orders = new ArrayList<>();
        for (int shift = 0; shift < size && orders.size() <= limit; shift++) {
            List<Integer> rotated = new ArrayList<>(given);
            Collections.rotate(rotated, shift);
            orders.add(rotated);
            orders.add(Lists.reverse(rotated));
        }
        return orders;
    }
}
