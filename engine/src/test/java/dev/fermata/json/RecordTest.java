package dev.fermata.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.internal.json.JsonBinding;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordTest {
    record Order(int euros, boolean isPaid, List<String> lines) {
        public boolean isLarge() {
            return euros > 100;
        }

        public String getFirstLine() {
            return lines.get(0);
        }

        public int getEuros() {
            return -1;
        }
    }

    record Annotated(
            @JsonProperty("sum") int euros, @JsonIgnore String secret) {
        @JsonProperty
        public boolean isLarge() {
            return euros > 100;
        }
    }

    record Bill(String supplier) {
        Bill {
            if (supplier == null) {
                throw new IllegalArgumentException("No supplier.");
            }
        }
    }

    @Test
    void helpersAreNeitherCalledNorWritten() {
        Order order = new Order(480, true, List.of());

        assertThat(Json.of(List.of(order))).hasToString("[{\"euros\":480,\"isPaid\":true,\"lines\":[]}]");
        assertThat(Json.of(order).as(Order.class)).isEqualTo(order);
    }

    @Test
    void aConstructorsRefusalPointsAtAMisspeltField() {
        assertThatThrownBy(() -> JsonBinding.readInput("[{\"supplier\":\"a\"}, {\"suplier\":\"b\"}]", Bill[].class))
                .hasMessage(
                        "The field \"[1]\" is not valid: No supplier. It has the field \"suplier\". Did you mean \"supplier\"?");
        assertThatThrownBy(() -> JsonBinding.readInput("{}", Bill.class))
                .hasMessage("The value is not valid: No supplier.");
    }

    @Test
    void annotationsStillCount() {
        assertThat(Json.of(new Annotated(480, "s3cret"))).hasToString("{\"sum\":480,\"large\":true}");
    }
}
