package dev.fermata.samples.demo;

import dev.fermata.error.KeyConflictException;
import java.util.Optional;
import java.util.function.Function;

/**
 * Seeds an example under the keys name-1, name-2 and so on. Starts are idempotent by key, so a restarted demo, or a
 * second one, adds an example only when the earlier ones have been used up.
 */
final class ExampleSeeder {
    private ExampleSeeder() {}

    /**
     * Returns the first example that is still good to show.
     *
     * @param start starts or finds the example with a key, and returns nothing if it is used up
     */
    static <T> T firstUsable(String name, Function<String, Optional<T>> start) {
        Optional<T> usable = Optional.empty();
        for (int number = 1; usable.isEmpty(); number++) {
            try {
                usable = start.apply(name + "-" + number);
            } catch (KeyConflictException takenByAVisitor) {
                // The next key will do as well.
            }
        }
        return usable.get();
    }
}
