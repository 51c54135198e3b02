package dev.fermata.checks.docs;

import static dev.fermata.execution.ExecutionStatus.WAITING;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.workflow.Workflow;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class OperationsExamplesTest extends ExampleTest {
    record Order(String buyer) {}

    private final Workflow<Order> ordering = Workflow.define(
            "ordering",
            1,
            Order.class,
            flow -> flow.step("reserve", order -> order)
                    .undo(order -> order)
                    .sleep("wait", ofDays(1))
                    .end("done"));

    @Test
    void anOrderIsCancelledAndThenErased() {
        try (Fermata fermata = Fermata.builder(store).register(ordering).start()) {
            UUID id = fermata.start(ordering, new Order("mia")).id();
            fermata.executions().await(id, PATIENCE, WAITING);

            // example: docs/guides/operations.md
            Actor admin = Actor.of("ada").withRole(Role.ADMIN);

            fermata.executions().cancel(id, admin, "The customer has left");
            fermata.executions().await(id, ofMinutes(1));
            boolean erased = fermata.executions().erase(id, admin).isApplied();
            // end of example

            assertThat(erased).isTrue();
            assertThatThrownBy(() -> fermata.executions().get(id).state(Order.class))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("has been erased");
        }
    }
}
