package dev.fermata.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.StoredValue;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MovedFieldTest {
    record Account(String iban) {}

    record Terms(String iban, Integer discount) {}

    record Flat(Integer discount, Account terms) {}

    record Nested(Terms terms) {}

    record Lines(List<Terms> lines) {}

    record Wrapped(Optional<Terms> terms) {}

    record Unwrapped(Optional<Integer> discount) {}

    @JsonIgnoreProperties("discount")
    record Dropped(Terms terms) {}

    record Defaulted(@JsonProperty(defaultValue = "0") Integer discount, Account terms) {}

    private static final String FLAT = "{\"discount\":10,\"terms\":{\"iban\":\"DE01\"}}";
    private static final String NESTED = "{\"terms\":{\"iban\":\"DE01\",\"discount\":10}}";

    @Test
    void aFieldThatMovedToAnotherObjectIsRefused() {
        assertRefused(FLAT, Nested.class);
        assertRefused(NESTED, Flat.class);
        assertRefused("{\"discount\":10,\"lines\":[{\"iban\":\"DE01\"}]}", Lines.class);
    }

    @Test
    void soIsOneWhoseObjectWasAddedOrRemovedWithIt() {
        assertRefused("{\"discount\":10}", Wrapped.class);
        assertRefused(NESTED, Unwrapped.class);
    }

    @Test
    void nothingIsRefusedIfTheClassSaysWhatIsMeantOrNoValueIsLost() {
        Terms without = new Terms("DE01", null);

        assertThat(read(FLAT, Dropped.class).terms()).isEqualTo(without);
        assertThat(read(NESTED, Defaulted.class).discount()).isZero();
        assertThat(read(FLAT.replace("10", "null"), Nested.class).terms()).isEqualTo(without);
        assertThat(read(FLAT.replace("discount", "fax"), Nested.class).terms()).isEqualTo(without);
    }

    private static <T> T read(String json, Class<T> type) {
        return new StoredValue<>(json, type).read();
    }

    private static void assertRefused(String json, Class<?> type) {
        assertThatThrownBy(() -> read(json, type))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("\"discount\"", "moved", "@JsonIgnoreProperties");
    }
}
