package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.guice.FermataModule;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Step;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.Workflow;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class ConfigurationExamplesTest extends ExampleTest {
    record Order(String number) {}

    interface Warehouse {
        Order ship(Order order, String idempotencyKey);
    }

    static final class Ship implements Step<Order> {
        private final Warehouse warehouse;

        @Inject
        Ship(Warehouse warehouse) {
            this.warehouse = warehouse;
        }

        @Override
        public Order run(Order order, StepContext context) {
            return warehouse.ship(order, context.idempotencyKey());
        }
    }

    private final Workflow<Order> orders = Workflow.define(
            "order", 1, Order.class, flow -> flow.step("pack", same -> same).end("packed"));
    private final Order order = new Order("8841");
    private final DataSource dataSource = database.dataSource();
    private final String schema = database.schema();

    @Test
    void anInstanceWithSettingsOfItsOwnRunsAWorkflow() {
        // example: docs/guides/embedding.md
        Fermata fermata = Fermata.builder(PostgresStore.on(dataSource).withSchema(schema))
                .register(orders)
                .workers(16)
                .shutdownGrace(ofSeconds(20))
                .start();
        // end of example

        try (fermata) {
            assertThat(awaitEnd(fermata, fermata.start(orders, order).id()).outcome())
                    .contains("packed");
        }
    }

    @Test
    void anInstanceThatSweepsByCronAlsoSweepsOnDemand() {
        FermataBuilder builder = Fermata.builder(store);
        // example: docs/reference/configuration.md
        builder.sweep(SweepSettings.cron("*/5 * * * *", ZoneId.of("UTC")).withBatchSize(200));
        // end of example

        try (Fermata fermata = builder.start()) {
            UUID id = fermata.approvals()
                    .request(ApprovalRequest.of("Refund", user("mia"), ofDays(1)))
                    .value()
                    .id();
            database.advanceClock(ofDays(1));
            fermata.sweep();

            assertThat(awaitEnd(fermata, id).error().orElseThrow().code()).isEqualTo("timeout");
        }
    }

    @Test
    void anInstanceThatMayNotMigrateStartsOnceTheSchemaIsMigrated() {
        try (TestDatabase empty = TestDatabase.create()) {
            startOnlyAfterMigrating(PostgresStore.at(empty.jdbcUrl()).withSchema(empty.schema()));
        }
    }

    private static void startOnlyAfterMigrating(PostgresStore store) {
        assertThatThrownBy(Fermata.builder(store.withoutMigration())::start).hasMessageContaining("too old");

        // example: docs/guides/embedding.md
        store.migrate(); // In the deployment, as a user who may create tables.

        Fermata fermata = Fermata.builder(store.withoutMigration()).start(); // In the application.
        // end of example

        try (fermata) {
            assertThat(fermata.health().problems()).isEmpty();
        }
    }

    @Test
    void aTenantsExecutionIsHiddenFromTheOthers() {
        try (Fermata fermata = Fermata.builder(store).register(orders).start()) {
            // example: docs/guides/embedding.md
            Tenant acme = fermata.tenant("acme");
            UUID id = acme.start(orders, order.number(), order).id();
            // end of example

            assertThat(acme.executions().find(id)).isPresent();
            assertThat(fermata.executions().find(id)).isEmpty();
        }
    }

    @Test
    void anOrderAndItsExecutionCommitTogether() throws SQLException {
        try (Fermata fermata = Fermata.builder(store).register(orders).start()) {
            database.execute("create table orders (number text)");

            // example: docs/guides/embedding.md
            try (Connection connection = dataSource.getConnection()) {
                connection.setAutoCommit(false);
                insert(connection, order);
                fermata.joining(connection).start(orders, order.number(), order);
                connection.commit(); // Both, or neither.
            }
            // end of example

            List<Execution> started = fermata.executions()
                    .list(ExecutionQuery.all().withKey("8841"), PageRequest.first())
                    .items();
            assertThat(started).hasSize(1);
            assertThat(database.column(String.class, "select number from orders"))
                    .containsExactly("8841");
        }
    }

    @Test
    void guiceMakesTheEngineAndTheSteps() {
        Warehouse warehouse = (shipped, key) -> new Order(shipped.number() + " shipped");

        // spotless:off
        // example: docs/guides/embedding.md
        Workflow<Order> shipping = Workflow.define("shipping", 1, Order.class, flow -> flow
                .step("ship", Ship.class)
                .end("shipped"));

        Injector injector = Guice.createInjector(new FermataModule(), binder -> {
            binder.bind(Warehouse.class).toInstance(warehouse);
            binder.bind(FermataBuilder.class).toInstance(Fermata.builder(store).register(shipping));
        });
        Fermata fermata = injector.getInstance(Fermata.class);
        // end of example
        // spotless:on

        try (fermata) {
            assertThat(awaitEnd(fermata, fermata.start(shipping, order).id()).state(Order.class))
                    .isEqualTo(new Order("8841 shipped"));
        }
    }

    private void insert(Connection connection, Order placed) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into " + schema + ".orders values (?)")) {
            insert.setString(1, placed.number());
            insert.execute();
        }
    }

    private static Execution awaitEnd(Fermata fermata, UUID id) {
        return fermata.executions().await(id, PATIENCE);
    }
}
