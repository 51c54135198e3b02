package dev.fermata.json;

import static dev.fermata.json.Stored.json;
import static dev.fermata.json.Stored.read;
import static dev.fermata.json.Stored.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.json.UserJson;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** JSON that one class wrote, read and written again by another. */
class ChangedClassTest {
    record Primitive(long amount) {}

    record Reference(BigDecimal amount) {}

    record Maybe(Optional<BigDecimal> amount) {}

    record Aliased(@JsonAlias("cents") long amount) {}

    static class Bean {
        public BigDecimal amount;

        public BigDecimal getCents() {
            return amount;
        }
    }

    @Test
    void aRenamedFieldIsNeverZeroOrNull() {
        for (Class<?> type : List.of(Primitive.class, Reference.class, Maybe.class, Bean.class)) {
            assertThatThrownBy(() -> read("{'cents':500}", type), type.getName())
                    .hasMessageContainingAll("\"amount\" is missing", "@JsonAlias(\"cents\")")
                    .hasMessageNotContaining("500");
        }
        assertThatThrownBy(() -> Json.parse(json("[{'cents':500}]")).as(Reference[].class))
                .hasMessageContaining("\"[0].amount\" is missing");
        assertThat(step("{'cents':500}", Aliased.class, same -> same)).isEqualTo("{'amount':500}");
    }

    record Defaults(
            String text,
            Integer boxed,
            @JsonProperty(defaultValue = "true") boolean flag,
            @JsonProperty(defaultValue = "EUR") String currency,
            @JsonProperty(defaultValue = "PT1H") Duration grace,
            @JsonProperty(defaultValue = "[]") List<String> notes,
            int retries) {
        Defaults {
            retries = retries == 0 ? 3 : retries;
        }
    }

    @Test
    void anAddedFieldIsNullOrHasTheDefaultThatItDeclares() {
        assertThat(read("{}", Defaults.class))
                .isEqualTo(new Defaults(null, null, true, "EUR", Duration.ofHours(1), List.of(), 3));
        assertThat(read("{'fax':'none'}", Maybe.class).amount()).isEmpty();
    }

    @Test
    void aPrimitiveIsNeverInvented() {
        for (String stored : List.of("{}", "{'amount':null}")) {
            assertThatThrownBy(() -> read(stored, Primitive.class))
                    .hasMessageContainingAll("\"amount\" is missing", "defaultValue");
        }
        assertThatThrownBy(() -> read("{'amount':''}", Primitive.class)).hasMessageContaining("\"amount\"");
    }

    record Retyped(Double rate, Boolean urgent) {}

    @Test
    void aValueIsNotRoundedOrReinterpretedToFitAnotherType() {
        assertThat(read("{'rate':0.10}", Retyped.class).rate()).isEqualTo(0.1);
        assertThatThrownBy(() -> read("{'rate':9007199254740993}", Retyped.class))
                .hasMessageContaining("\"rate\" would be rounded");
        assertThatThrownBy(() -> read("{'urgent':5}", Retyped.class))
                .hasMessageContaining("\"urgent\" must be true or false");
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    record View(String name) {}

    @Test
    void jsonAsMayTakeSomeOfTheFields() {
        assertThat(Json.parse(json("{'amount':5,'more':1}")).as(Primitive.class))
                .isEqualTo(new Primitive(5));
        assertThat(Json.parse(json("{'more':1}")).as(Maybe.class).amount()).isEmpty();
        assertThat(Json.parse(json("{'more':1}")).as(View.class).name()).isNull();
    }

    @Test
    void anAnswerMayLeaveOutAFieldOfItsFormButNotComeFromAnotherForm() {
        String answer = json("{'cents':5}");

        assertThat(UserJson.read(answer, Reference.class, Set.of("cents", "amount"))
                        .amount())
                .isNull();
        assertThatThrownBy(() -> UserJson.read(answer, Reference.class, Set.of("amount")))
                .hasMessageContaining("\"amount\" is missing");
    }

    record Line(String sku, int count) {}

    record Order(Line main, List<Line> lines, Map<String, Line> spare) {}

    private static final Line TEA = new Line("tea", 1);
    private static final Line JAM = new Line("jam", 2);

    private static final String ORDER = "{'main':{'sku':'pot','count':1,'tax':1.50},"
            + "'lines':[{'sku':'tea','count':1,'tax':7},{'sku':'jam','count':2,'tax':19}],"
            + "'spare':{'a':{'sku':'lid','count':1,'tax':[{}]}},'coupon':'X'}";

    @Test
    void unknownFieldsAreKeptAtEveryDepth() {
        assertThat(step(ORDER, Order.class, same -> same)).isEqualTo(ORDER);
        assertThat(step(ORDER, Order.class, it -> new Order(new Line("pot", 2), it.lines(), it.spare())))
                .isEqualTo(ORDER.replace("'pot','count':1", "'pot','count':2"));
    }

    @Test
    void theyFollowTheirObjectWhenAListIsChanged() {
        assertThat(withLines(JAM, new Line("new", 1), TEA))
                .contains("[{'sku':'jam','count':2,'tax':19},{'sku':'new','count':1},{'sku':'tea','count':1,'tax':7}]");
        assertThat(withLines(new Line("jam", 5), new Line("tea", 5)))
                .contains("[{'sku':'jam','count':5,'tax':19},{'sku':'tea','count':5,'tax':7}]");
        assertThat(withLines(JAM)).contains("[{'sku':'jam','count':2,'tax':19}]");
        assertThat(step(ORDER, Order.class, it -> new Order(TEA, List.of(JAM, it.main()), it.spare())))
                .contains("'main':{'sku':'tea','count':1,'tax':7}", "{'sku':'pot','count':1,'tax':1.50}]");
    }

    @Test
    void whereTheirObjectCannotBeToldTheStepIsRefused() {
        assertLost(ORDER, it -> new Order(new Line("cup", 9), it.lines(), it.spare()), "main.tax");
        assertLost(
                ORDER,
                it -> new Order(it.main(), List.of(new Line("tea", 2), new Line("jam", 1)), it.spare()),
                "lines[].tax");
        assertLost(
                "{'main':null,'spare':null,'lines':[{'sku':'tea','count':1,'tax':7},{'sku':'tea','count':1,'tax':19}]}",
                it -> new Order(null, it.lines().subList(1, 2), null),
                "lines[].tax");
    }

    record Unique(Set<Line> lines) {}

    @Test
    void aSetMayNotMergeMembersThatDifferInUnknownFields() {
        String stored = "{'lines':[{'sku':'tea','count':1,'tax':7},{'sku':'tea','count':1,'tax':19}]}";

        assertThatThrownBy(() -> step(stored, Unique.class, same -> same)).hasMessageContaining("would be lost");
    }

    @Test
    void anItemThatIsTakenOutOfAStateTakesItsUnknownFieldsAlong() {
        List<String> items = List.of(Stored.write(JAM, Line.class));

        assertThat(new StoredValue<>(json(ORDER), Order.class).withUnknownFields("An item", items, Line.class))
                .containsExactly(json("{'sku':'jam','count':2,'tax':19}"));
    }

    @JsonIgnoreProperties("fax")
    record WithoutFax(String name) {}

    @Test
    void aFieldThatIsDeclaredRemovedIsDropped() {
        assertThat(step("{'fax':'555'}", WithoutFax.class, same -> same)).isEqualTo("{'name':null}");
    }

    private static String withLines(Line... lines) {
        return step(ORDER, Order.class, it -> new Order(it.main(), List.of(lines), it.spare()));
    }

    private static void assertLost(String stored, UnaryOperator<Order> step, String field) {
        assertThatThrownBy(() -> step(stored, Order.class, step))
                .hasMessageContainingAll("\"" + field + "\" would be lost", "@JsonIgnoreProperties(\"tax\")");
    }
}
