package dev.fermata.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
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

    @Test
    void helpersAreNeitherCalledNorWritten() {
        Order order = new Order(480, true, List.of());

        assertThat(Json.of(List.of(order))).hasToString("[{\"euros\":480,\"isPaid\":true,\"lines\":[]}]");
        assertThat(Json.of(order).as(Order.class)).isEqualTo(order);
    }

    @Test
    void annotationsStillCount() {
        assertThat(Json.of(new Annotated(480, "s3cret"))).hasToString("{\"sum\":480,\"large\":true}");
    }
}
