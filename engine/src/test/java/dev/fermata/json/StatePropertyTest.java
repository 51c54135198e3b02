package dev.fermata.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.json.TypeCheck;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** Random state types are compiled, and each of their values arrives whole or, if it cannot, is refused. */
class StatePropertyTest {
    private static final long SEED = Long.getLong("fermata.seed", 1);
    private static final int TYPES = 12 * Integer.getInteger("fermata.effort", 1);

    @ParameterizedTest
    @ValueSource(strings = {"-g:none", "-g", "-parameters"})
    void aStateArrivesWholeOrIsRefused(String compilerOption, @TempDir Path directory) throws Exception {
        String source = new GeneratedStates(31 * SEED + compilerOption.length()).source(TYPES, 4);
        Path file = Files.writeString(directory.resolve("States.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, compilerOption, "-proc:none", file.toString()))
                .isZero();

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
            for (Object[] sample :
                    (Object[][]) loader.loadClass("States").getMethod("all").invoke(null)) {
                check(sample[0], (Class<?>) sample[1], (boolean) sample[2]);
            }
        }
    }

    private static <T> void check(Object state, Class<T> type, boolean lossy) {
        assertThat(TypeCheck.of(type)).isEmpty();
        if (lossy) {
            assertThatThrownBy(() -> StoredValue.of("The state", state, type), "%s", dump(state))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("would not read back", "The field");
            return;
        }
        String json = StoredValue.of(dump(state), state, type).json();
        assertThat(dump(new StoredValue<>(json, type).read())).isEqualTo(dump(state));

        String newer = json.replaceFirst("}$", (json.equals("{}") ? "" : ",") + "\"added\":[1.50]}");
        StoredValue<T> stored = new StoredValue<>(newer, type);
        assertThat(stored.replacedBy("The state", stored.read(), type).json()).endsWith("\"added\":[1.50]}");
    }

    /** Every class and every field, by other code than the engine's comparison. */
    private static String dump(@Nullable Object value) {
        if (value instanceof Collection<?> members) {
            Stream<String> dumped = members.stream().map(StatePropertyTest::dump);
            return value instanceof Set ? "Set" + dumped.sorted().toList() : "List" + dumped.toList();
        } else if (value instanceof Map<?, ?> map) {
            return "Map" + dump(map.keySet())
                    + map.values().stream().map(StatePropertyTest::dump).toList();
        } else if (value instanceof Optional<?> optional) {
            return "Optional " + dump(optional.orElse(null));
        } else if (value instanceof byte[] bytes) {
            return Arrays.toString(bytes);
        } else if (value == null) {
            return "null";
        } else if (value instanceof Enum || value.getClass().getClassLoader() == null) {
            return value.getClass().getName() + " " + value;
        }
        return value.getClass().getName()
                + Stream.of(value.getClass().getDeclaredFields())
                        .sorted(Comparator.comparing(Field::getName))
                        .map(field -> dump(ReflectionSupport.tryToReadFieldValue(field, value)
                                .getOrThrow(IllegalStateException::new)))
                        .toList();
    }
}
