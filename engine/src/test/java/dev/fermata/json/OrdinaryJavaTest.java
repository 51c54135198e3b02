package dev.fermata.json;

import static dev.fermata.json.Stored.again;
import static dev.fermata.json.Stored.json;
import static dev.fermata.json.Stored.read;
import static dev.fermata.json.Stored.step;
import static dev.fermata.json.Stored.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.ImmutableSortedSet;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.json.TypeCheck;
import dev.fermata.internal.json.UserJson;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Classes as people write them read back whole, and what cannot is refused by name. */
class OrdinaryJavaTest {
    sealed interface Payment {}

    record Card(String last4) implements Payment {}

    record Waived() implements Payment {}

    sealed interface Transfer extends Payment {}

    record Sepa(String iban) implements Transfer {}

    enum Cash implements Payment {
        COINS
    }

    static final class Unpaid implements Payment {
        static final Unpaid INSTANCE = new Unpaid();

        private Unpaid() {}
    }

    record Payments(List<Payment> all) {}

    @Test
    void aSealedTypeNeedsNoAnnotations() {
        Payments payments =
                new Payments(List.of(new Card("4242"), new Waived(), new Sepa("DE02"), Cash.COINS, Unpaid.INSTANCE));

        assertThat(write(payments, Payments.class))
                .isEqualTo(json("{'all':[{'@type':'Card','last4':'4242'},{'@type':'Waived'},"
                        + "{'@type':'Sepa','iban':'DE02'},'COINS',{'@type':'Unpaid'}]}"));
        assertThat(again(payments, Payments.class)).isEqualTo(payments);
        assertThat(Json.of(payments).as(Payments.class)).isEqualTo(payments);
        assertThat(JsonBinding.readInput(Json.of(payments).toString(), Payments.class))
                .isEqualTo(payments);
        assertThat(TypeCheck.of(Payments.class)).isEmpty();
    }

    @Test
    void aValueStoredBeforeItsTypeWasSealedIsKnownByItsFields() {
        assertThat(read("{'iban':'DE02'}", Payment.class)).isEqualTo(new Sepa("DE02"));
        assertThatThrownBy(() -> read("{}", Payment.class)).hasMessageContaining("has no \"@type\"");
    }

    record Untyped(Map<String, Object> values) {}

    @Test
    void jsonNeverNamesAnArbitraryClass() {
        String named = json("{'@type':'java.io.File','value':'x'}");

        assertThatThrownBy(() -> JsonBinding.readInput(named, Payment.class))
                .hasMessageContaining("is one of Card, Waived, Sepa, Cash, Unpaid");
        assertThat(read("{'values':{'a':" + named + "}}", Untyped.class).values())
                .containsEntry("a", Map.of("@type", "java.io.File", "value", "x"));
    }

    @Test
    void anUntypedValueKeepsItsClassAndIsWrappedOnlyIfItMustBe() {
        List<Object> values = List.of(
                1,
                "a",
                new BigDecimal("1.50"),
                5L,
                0.5,
                LocalDate.of(2027, 3, 1),
                Set.of(2L),
                ZoneId.of("Asia/Tokyo"),
                Json.parse("[1e2]"),
                JsonNodeFactory.instance.objectNode().put("a", 1));
        Untyped state = new Untyped(Map.of("all", values));

        assertThat(again(state, Untyped.class)).isEqualTo(state);
        assertThat(write(state, Untyped.class)).contains(json("[1,'a',1.50,{'@type':'Long','value':5},"));
        assertThat(Json.of(Map.of("cents", 5L))).hasToString(json("{'cents':5}"));
    }

    /** Its parameters are in another order than its fields, and one is copied. */
    @SuppressWarnings("UnusedVariable") // They have no getters.
    static final class Movement {
        private final String from;
        private final String to;
        private final long cents;
        private final List<String> notes;

        Movement(long cents, String receiver, String sender, List<String> notes) {
            this.to = receiver;
            this.from = sender;
            this.cents = cents;
            this.notes = List.copyOf(notes);
        }
    }

    @Test
    void finalFieldsAreSetThroughTheConstructor() {
        Movement movement = new Movement(5, "bob", "ann", List.of("rent"));

        assertThat(again(movement, Movement.class)).usingRecursiveComparison().isEqualTo(movement);
        assertThat(JsonBinding.readInput(Json.of(movement).toString(), Movement.class))
                .usingRecursiveComparison()
                .isEqualTo(movement);
    }

    static class Basket {
        private final List<String> mItems = new ArrayList<>();
        private boolean isPaid;
        private int visits;
        private transient Object cache = new Object();

        public List<String> getItems() {
            return mItems;
        }

        public List<String> getLines() {
            return mItems;
        }

        public boolean isPaid() {
            return isPaid;
        }

        public void setPaid(boolean paid) {
            isPaid = paid;
        }

        public int getSize() {
            return mItems.size();
        }
    }

    @Test
    void aClassIsStoredAsItsFields() {
        Basket basket = new Basket();
        basket.getItems().add("tea");
        basket.visits = 3;

        assertThat(write(basket, Basket.class)).isEqualTo(json("{'items':['tea'],'paid':false,'visits':3}"));
        assertThat(again(basket, Basket.class).getItems()).containsExactly("tea");
        assertThat(again(basket, Basket.class).cache).isNotNull();
        assertThat(Json.of(basket).as(Basket.class).getItems()).containsExactly("tea");
        assertThat(Json.of(basket).as(Basket.class).visits).isEqualTo(3);
    }

    @Test
    void aClassThatWasStoredByItsGettersStillOpens() {
        String byGetters = "{'items':['tea'],'lines':['tea'],'paid':true,'size':1}";

        assertThat(step(byGetters, Basket.class, basket -> basket))
                .isEqualTo("{'items':['tea'],'paid':true,'visits':0}");
    }

    @Test
    void aHiddenFieldIsNeitherSetFromOutsideNorSentThere() {
        assertThatThrownBy(() -> JsonBinding.readInput(json("{'visits':9}"), Basket.class))
                .hasMessageContaining("\"visits\" is not known");
        assertThat(UserJson.message(new Basket())).doesNotContain("visits");
    }

    static final class Email {
        private final String address;

        public Email(String address) {
            this.address = address;
        }

        public String getAddress() {
            return address.charAt(0) + "…";
        }
    }

    @Test
    void aGetterThatMasksAFieldHoldsForWhatIsShownButNotForWhatIsStored() {
        Email email = JsonBinding.readInput("\"ann@example.com\"", Email.class);

        assertThat(again(email, Email.class).address).isEqualTo("ann@example.com");
        assertThat(Json.of(email)).hasToString(json("{'address':'a…'}"));
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
    interface Shape {}

    record Circle(int radius) implements Shape {}

    @JsonDeserialize(builder = Built.Builder.class)
    static final class Built {
        public final int size;

        private Built(Builder builder) {
            size = builder.size;
        }

        static final class Builder {
            private int size;

            Builder withSize(int value) {
                size = value;
                return this;
            }

            Built build() {
                return new Built(this);
            }
        }
    }

    static class Open {
        private final Map<String, Object> rest = new HashMap<>();

        @JsonAnySetter
        void put(String name, Object value) {
            rest.put(name, value);
        }

        @JsonAnyGetter
        Map<String, Object> rest() {
            return rest;
        }
    }

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    static class Ring {
        public Ring next = this;
    }

    static class Point {
        public int x = 1;
    }

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    static class Annotated {
        public Shape shape;
        public Built built;
        public Open open;
        public Ring ring;
        public List<String> none;

        @JsonUnwrapped(prefix = "at_")
        public Point at;

        @JsonIgnore
        public Thread owner;
    }

    @Test
    void jacksonsAnnotationsStillWork() {
        Annotated state = new Annotated();
        state.shape = new Circle(2);
        state.built = new Built.Builder().withSize(3).build();
        state.open = new Open();
        state.open.put("a", "b");
        state.ring = new Ring();
        state.none = List.of();
        state.at = new Point();
        state.owner = Thread.currentThread();

        String stored = write(state, Annotated.class).replace('"', '\'');

        assertThat(stored).contains("'kind':'circle'", "'size':3", "'a':'b'", "'none':[]", "'at_x':1");
        assertThat(step(stored, Annotated.class, same -> same)).isEqualTo(stored);
        assertThat(TypeCheck.of(Annotated.class)).isEmpty();
        assertThatThrownBy(() -> read("{'length':3}", Built.class)).hasMessageContaining("\"size\" is missing");
    }

    record Library(
            Json json,
            JsonNode node,
            Optional<String> note,
            Set<String> ordered,
            Failure failure,
            Level level,
            ApprovalRules rules,
            Expiry expiry) {}

    @Test
    @SuppressWarnings("NullOptional") // Users do pass one.
    void jsonValuesAndFermatasOwnTypesAreKept() {
        Library state = new Library(
                Json.parse("[1e2,-0.0,1.50]"),
                JsonNodeFactory.instance.objectNode().put("a", 5L).put("b", 0.5),
                Optional.of("x"),
                new LinkedHashSet<>(List.of("z", "a", "m")),
                Failure.of("code", "message"),
                Level.of(Assignees.user("ann"), Expiry.after(Duration.ofHours(1))),
                ApprovalRules.none(),
                Expiry.after(Duration.ofHours(1)));

        assertThat(again(state, Library.class).json()).isEqualTo(state.json());
        assertThat(again(state, Library.class).ordered()).containsExactly("z", "a", "m");
        assertThat(again(new Library(null, null, null, null, null, null, null, null), Library.class)
                        .note())
                .isEmpty();
        assertThat(TypeCheck.of(Library.class)).isEmpty();
    }

    sealed interface Document {}

    record Raw(Json json, int count, Object any) implements Document {}

    @Test
    void aJsonFieldKeepsEveryDigitWhereverItIs() {
        String digits = "[-0,-0.0,1E2,1.50,100000000000000000000]";

        assertThat(Json.parse(json("{'@type':'Raw','json':" + digits + ",'count':-0,'any':-0}"))
                        .as(Document.class))
                .isEqualTo(new Raw(Json.parse(digits), 0, 0));
    }

    static class Point3 extends Point {
        public int z = 7;
    }

    record Doubling(int value) {
        Doubling {
            value *= 2;
        }
    }

    record Holder(Map<String, List<Point>> points, Object any, Doubling doubling) {}

    record Members(Collection<String> all, SortedSet<String> sorted, Map<Object, String> byKey) {}

    @Test
    void whatWouldChangeIsRefusedWithTheFieldAndTheCure() {
        SortedSet<String> reversed = new TreeSet<>(Comparator.reverseOrder());

        assertRefused(
                new Holder(Map.of("a", List.of(new Point(), new Point3())), null, null),
                "\"points.a[1]\" holds Point3, and would read back as Point. Make Point sealed");
        assertRefused(new Holder(null, new Circle(1), null), "\"any\" holds Circle, and would read back as Map");
        assertRefused(new Holder(null, null, new Doubling(1)), "\"doubling.value\" would read back with another value");
        assertRefused(new Members(Set.of("a"), null, null), "\"all\" holds a Set");
        assertRefused(new Members(null, reversed, null), "\"sorted\" would lose its comparator");
        assertRefused(new Members(null, null, Map.of(1L, "a")), "\"byKey\" has a key that would read back as another");
    }

    record Lookups(Map<String, Integer> prices, Set<String> names, Queue<String> next) {}

    record Prices(Map<String, Integer> byName) {
        Prices {
            Map<String, Integer> given = byName;
            byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            byName.putAll(given);
        }
    }

    @Test
    void aComparatorIsNotLostBehindAWiderType() {
        TreeMap<String, Integer> prices = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        prices.put("ACME", 1);
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Queue<String> next = new PriorityQueue<>(Comparator.reverseOrder());

        assertRefused(new Lookups(prices, null, null), "\"prices\" would lose its comparator");
        assertRefused(new Lookups(Collections.unmodifiableMap(prices), null, null), "would lose its comparator");
        assertRefused(new Lookups(null, names, null), "\"names\" would lose its comparator");
        assertRefused(new Lookups(null, Collections.unmodifiableSet(names), null), "would lose its comparator");
        assertRefused(new Lookups(null, null, next), "\"next\" would lose its comparator");
        Lookups natural = new Lookups(new TreeMap<>(Map.of("a", 1)), ImmutableSortedSet.of("a"), null);
        assertThat(StoredValue.of("The state", natural, Lookups.class).read()).isEqualTo(natural);
        assertThat(StoredValue.of("The state", new Prices(prices), Prices.class)
                        .read()
                        .byName()
                        .get("acme"))
                .isOne();
    }

    private static void assertRefused(Object state, String message) {
        assertThatThrownBy(() -> StoredValue.of("The state", state, state.getClass()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
