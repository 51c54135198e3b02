package dev.fermata.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.json.Json;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class StateExamplesTest extends ExampleTest {
    // spotless:off
    // example: docs/guides/state.md
    sealed interface Payment {}
    record Card(String last4) implements Payment {}
    record Wire(String iban) implements Payment {}

    record Order(String id, BigDecimal total, Payment payment) {}
    // end of example

    // example: docs/guides/state.md
    @JsonIgnoreProperties("fax")                              // removed
    record Refund(
            @JsonAlias("cents") long amount,                  // renamed
            @JsonProperty(defaultValue = "3") int priority,   // added
            String note) {}                                   // added, and null at first
    // end of example
    // spotless:on

    /** Stands for a library's type, which cannot be annotated. */
    interface Money {
        static Money parse(String text) {
            return new Euros(new BigDecimal(text.substring("EUR ".length())));
        }
    }

    record Euros(BigDecimal amount) implements Money {
        @Override
        public String toString() {
            return "EUR " + amount;
        }
    }

    static final class MoneyDeserializer extends JsonDeserializer<Money> {
        @Override
        public Money deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return Money.parse(parser.getText());
        }
    }

    record Payout(Money sum) {}

    @Test
    void aSealedTypeNamesItsClass() {
        assertThat(Json.of(new Order("o-1", new BigDecimal("9.90"), new Card("4242"))))
                .hasToString("{\"id\":\"o-1\",\"total\":9.90,\"payment\":{\"@type\":\"Card\",\"last4\":\"4242\"}}");
    }

    @Test
    void aChangedClassReadsWhatWasStored() {
        assertThat(Json.parse("{\"cents\":500,\"fax\":\"555\"}").as(Refund.class))
                .isEqualTo(new Refund(500, 3, null));
    }

    @Test
    void aModuleTeachesAType() {
        Workflow<Payout> payout = Workflow.define(
                "payout", 1, Payout.class, flow -> flow.step("pay", it -> it).end("paid"));
        Payout state = new Payout(Money.parse("EUR 9.90"));

        // spotless:off
        // example: docs/guides/state.md
        SimpleModule money = new SimpleModule("money")
                .addSerializer(Money.class, ToStringSerializer.instance)
                .addDeserializer(Money.class, new MoneyDeserializer());

        Fermata fermata = Fermata.builder(store).jacksonModules(money).register(payout).start();
        // end of example
        // spotless:on

        try (fermata) {
            UUID id = fermata.start(payout, state).id();
            Execution paid = fermata.executions().await(id, PATIENCE);

            assertThat(paid.outcome()).contains("paid");
            assertThat(paid.state()).hasToString("{\"sum\":\"EUR 9.90\"}").isEqualTo(Json.of(state));
            assertThat(paid.state(Payout.class)).isEqualTo(state);
        }
    }
}
