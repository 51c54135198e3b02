package dev.fermata.postgres.workflow;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.json.Json;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.suspension.Decision;
import dev.fermata.version.Move;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A deploy changes the state's class, and not the workflow's version, while executions wait. */
class StateEvolutionTest {
    record Before(String buyer, String fax, String quantity) {
        public boolean isLarge() {
            return quantity.length() > 2;
        }
    }

    record Grown(
            String buyer,
            String fax,
            String quantity,
            String coupon,
            @JsonProperty(defaultValue = "3") int priority,
            Optional<String> note) {}

    record Renamed(String customer, String quantity) {}

    record Aliased(@JsonAlias("buyer") String customer, String quantity) {}

    /** One field is added, one is removed, and one has another type. */
    @JsonIgnoreProperties("fax")
    record After(String buyer, int quantity, Decision decision) {}

    @JsonIgnoreProperties("fax")
    record Mended(String buyer, Quantity quantity, Decision decision) {}

    record Buyer(String buyer) {}

    @JsonIgnoreProperties({"fax", "quantity"})
    record Loose(String buyer, Object parcel) {}

    @JsonIgnoreProperties({"fax", "quantity"})
    record Typed(String buyer, List<Long> parcel) {}

    record Quantity(int pieces) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Quantity of(String text) {
            return new Quantity(text.equals("a dozen") ? 12 : Integer.parseInt(text));
        }
    }

    @RegisterExtension
    final Instances instances = new Instances();

    private Fermata fermata;
    private Execution digits;
    private Execution words;

    @BeforeEach
    void suspendTwoOrders() {
        Workflow<Before> before = deploy(Before.class, (order, decision) -> order);
        digits = reach(fermata, fermata.start(before, new Before("ann", "555", "7")), SUSPENDED);
        words = reach(fermata, fermata.start(before, new Before("bob", "556", "a dozen")), SUSPENDED);
    }

    @Test
    void aRecordIsStoredAsItsComponents() {
        assertThat(digits.state()).hasToString("{\"buyer\":\"ann\",\"fax\":\"555\",\"quantity\":\"7\"}");
    }

    @Test
    void anAddedFieldStartsEmptyOrWithItsDefault() {
        deploy(Grown.class, (order, decision) -> order);

        assertThat(approve(digits, COMPLETED).state(Grown.class))
                .isEqualTo(new Grown("ann", "555", "7", null, 3, Optional.empty()));
    }

    @Test
    void aRenamedFieldStallsUntilItHasAnAliasAndAnUnknownFieldIsKept() {
        deploy(Renamed.class, (order, decision) -> order);

        Execution stalled = approve(digits, STALLED);

        assertThat(stalled.error().orElseThrow().message()).contains("\"customer\"", "@JsonAlias(\"buyer\")");
        assertThat(stalled.state()).isEqualTo(digits.state());

        deploy(Aliased.class, (order, decision) -> new Aliased(order.customer(), "8"));
        fermata.executions().retry(digits.id());

        assertThat(reach(fermata, digits, COMPLETED).state())
                .hasToString("{\"customer\":\"ann\",\"quantity\":\"8\",\"fax\":\"555\"}");
    }

    @Test
    void aValueThatNoLongerFitsStallsOnlyItsExecutionUntilAFixIsDeployed() {
        deploy(After.class, (order, decision) -> new After(order.buyer(), order.quantity(), decision));

        Execution stalled = approve(words, STALLED);

        assertThat(stalled.error().orElseThrow().code()).isEqualTo("invalid-state");
        assertThat(stalled.error().orElseThrow().message()).contains("After", "\"quantity\" must be a whole number");
        assertThat(stalled.state()).isEqualTo(words.state());
        assertThat(approve(digits, COMPLETED).state(After.class).quantity()).isEqualTo(7);

        deploy(Mended.class, (order, decision) -> new Mended(order.buyer(), order.quantity(), decision));
        fermata.executions().retry(words.id());

        Json mended = reach(fermata, words, COMPLETED).state();
        assertThat(mended.toString()).contains("\"quantity\":{\"pieces\":12}", "\"actor\":\"manager\"");
    }

    @Test
    void aStepWhoseResultCannotBeStoredRunsAgainAfterAFixIsDeployed() {
        deploy(Loose.class, (order, decision) -> order, order -> new Loose(order.buyer(), new Quantity(1)));

        Execution stalled = approve(digits, STALLED);

        assertThat(stalled.error().orElseThrow().message()).contains("\"ship\"", "\"parcel\" holds Quantity");

        deploy(Typed.class, (order, decision) -> order, order -> new Typed(order.buyer(), List.of(1L)));
        fermata.executions().retry(digits.id());

        assertThat(reach(fermata, digits, COMPLETED).state(Typed.class)).isEqualTo(new Typed("ann", List.of(1L)));
    }

    @Test
    void aMoveDropsNoFieldThatItsClassDoesNotKnow() {
        Workflow<Aliased> v2 = define(2, Aliased.class, (order, decision) -> order, order -> order);
        fermata = instances.start(v2);
        List<String> details = new ArrayList<>();

        fermata.workflows()
                .move(
                        Move.of(1, Buyer.class, v2, old -> new Aliased(old.buyer(), "1")),
                        result -> details.add(result.detail()));

        assertThat(details).hasSize(2).allMatch(detail -> detail.contains("\"fax\" would be lost"));

        fermata.workflows().move(Move.of(1, Aliased.class, v2, old -> old), result -> {});

        assertThat(fermata.executions().get(digits.id()).version()).isEqualTo(2);
        assertThat(fermata.executions().get(digits.id()).state().toString())
                .contains("\"customer\"", "\"fax\":\"555\"");
    }

    private <S> Workflow<S> deploy(Class<S> type, BiFunction<S, Decision, S> record) {
        return deploy(type, record, order -> order);
    }

    private <S> Workflow<S> deploy(Class<S> type, BiFunction<S, Decision, S> record, SimpleStep<S> ship) {
        Workflow<S> workflow = define(1, type, record, ship);
        if (fermata != null) {
            fermata.close();
        }
        fermata = instances.start(workflow);
        return workflow;
    }

    private static <S> Workflow<S> define(
            int version, Class<S> type, BiFunction<S, Decision, S> record, SimpleStep<S> ship) {
        return Workflow.define(
                "order",
                version,
                type,
                flow -> flow.approval(
                                "review",
                                review -> review.ask(user("manager"), TIMEOUT)
                                        .onTimeoutFail()
                                        .record(record)
                                        .ifRejected(no -> no.end("rejected")))
                        .step("ship", ship)
                        .end("shipped"));
    }

    private Execution approve(Execution order, ExecutionStatus expected) {
        fermata.suspensions().approve(order.suspensionId().orElseThrow(), MANAGER);
        return reach(fermata, order, expected);
    }
}
