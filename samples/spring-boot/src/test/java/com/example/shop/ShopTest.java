package com.example.shop;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.identity.Assignees.group;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.shop.fermata.FermataInstance;
import com.example.shop.fermata.StepTransactions;
import com.example.shop.refund.Payouts;
import com.example.shop.refund.Receipts.Receipt;
import com.example.shop.refund.Refund;
import com.example.shop.refund.Refunds;
import db.callback.SeenMigrations;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "server.address=127.0.0.1")
@DirtiesContext
class ShopTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Actor MANAGER = Actor.of("mia").withGroups("managers");
    private static final List<Receipt> RECEIPTS = new CopyOnWriteArrayList<>();

    record Trouble(Refund refund, boolean swallowed) {}

    @TestConfiguration
    static class Extras {
        /** Its first attempt books a payout and then fails, openly or inside a transaction whose error it swallows. */
        @Bean
        Workflow<Trouble> troubled(Payouts payouts, StepTransactions steps, TransactionTemplate transaction) {
            return Workflow.define(
                    "troubled",
                    1,
                    Trouble.class,
                    flow -> flow.transactionalStep("pay", steps.around((trouble, context) -> {
                                payouts.book(trouble.refund());
                                if (context.attempt() == 1 && trouble.swallowed()) {
                                    transaction.executeWithoutResult(status -> status.setRollbackOnly());
                                } else if (context.attempt() == 1) {
                                    throw new IllegalStateException("The first attempt fails.");
                                }
                                return trouble;
                            }))
                            .retry(RetryPolicy.attempts(2).withBackoff(Duration.ofMillis(1), Duration.ofMillis(1)))
                            .end("paid"));
        }

        /** Only the sweep, which Fermata's Quartz wakes, can end it. */
        @Bean
        Workflow<String> unanswered() {
            return Workflow.define(
                    "unanswered",
                    1,
                    String.class,
                    flow -> flow.approval(
                                    "review",
                                    review -> review.ask(group("managers"), Duration.ofMillis(1))
                                            .onTimeoutReject()
                                            .ifRejected(rejected -> rejected.end("expired")))
                            .end("approved"));
        }

        @EventListener
        void on(Receipt receipt) {
            RECEIPTS.add(receipt);
        }
    }

    @Autowired
    Refunds refunds;

    @Autowired
    FermataInstance fermata;

    @Autowired
    JdbcClient jdbc;

    @Autowired
    PlatformTransactionManager transactions;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) {
        String url = Databases.newUrl();
        properties.add("spring.datasource.url", () -> url);
    }

    @Test
    void aStartCommitsWithItsCallerAndItsStepsAreBeans() {
        Refund refund = new Refund("small", 20);

        UUID id = new TransactionTemplate(transactions).execute(status -> {
            UUID started = refunds.request(refund);
            assertThat(fermata.get().executions().find(started)).isEmpty();
            return started;
        });

        reach(id, COMPLETED);
        assertThat(rows("payout", "small")).isOne();
        assertThat(RECEIPTS).extracting(Receipt::refund).contains(refund);
    }

    @Test
    void aStartRollsBackWithItsCaller() {
        UUID id = new TransactionTemplate(transactions).execute(status -> {
            status.setRollbackOnly();
            return refunds.request(new Refund("withdrawn", 20));
        });

        assertThat(fermata.get().executions().find(id)).isEmpty();
        assertThat(rows("refund", "withdrawn")).isZero();
    }

    @Test
    void aStartIsTakenBackWhenTheCallersNextStatementFails() {
        refunds.request(new Refund("twice", 500));
        long executions = count("fermata.execution");

        assertThatThrownBy(() -> refunds.request(new Refund("twice", 500))).isInstanceOf(DuplicateKeyException.class);

        assertThat(count("fermata.execution")).isEqualTo(executions);
    }

    @Test
    void aDecisionRollsBackAndCommitsWithItsCaller() {
        UUID id = refunds.request(new Refund("large", 480));
        UUID review = reach(id, SUSPENDED).suspensionId().orElseThrow();

        new TransactionTemplate(transactions).executeWithoutResult(status -> {
            assertThat(refunds.approve(review, MANAGER)).isTrue();
            status.setRollbackOnly();
        });
        assertThat(fermata.get().executions().get(id).status()).isEqualTo(SUSPENDED);
        assertThat(count("refund where order_number = 'large' and approved_by is null"))
                .isOne();

        assertThat(refunds.approve(review, MANAGER)).isTrue();
        assertThat(reach(id, COMPLETED).outcome()).contains("paid");
        assertThat(count("refund where order_number = 'large' and approved_by = 'mia'"))
                .isOne();
    }

    @Test
    void aServicesWritesInATransactionalStepCommitOnceThoughItRanTwice(@Autowired Workflow<Trouble> troubled) {
        for (Trouble trouble :
                List.of(new Trouble(new Refund("thrown", 1), false), new Trouble(new Refund("swallowed", 1), true))) {
            UUID id = fermata.get().start(troubled, trouble).id();

            reach(id, COMPLETED);
            assertThat(fermata.get().executions().history(id))
                    .anyMatch(event -> event.type().equals("step.failed"));
            assertThat(rows("payout", trouble.refund().orderNumber())).isOne();
        }
    }

    @Test
    void aReadOnlyTransactionMayReadButNotStart() {
        UUID id = refunds.request(new Refund("read", 500));
        TransactionTemplate readOnly = new TransactionTemplate(transactions);
        readOnly.setReadOnly(true);

        readOnly.executeWithoutResult(status ->
                assertThat(fermata.inTransaction().executions().find(id)).isPresent());
        assertThatThrownBy(() -> readOnly.execute(status -> refunds.request(new Refund("read-only", 1))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("transaction is read-only");
    }

    @Test
    void aSerializableTransactionOrNoneIsRefused() {
        TransactionTemplate serializable = new TransactionTemplate(transactions);
        serializable.setIsolationLevel(TransactionDefinition.ISOLATION_SERIALIZABLE);

        assertThatThrownBy(() -> serializable.execute(status -> refunds.request(new Refund("strict", 1))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("READ COMMITTED");
        assertThatThrownBy(fermata::inTransaction).hasMessageContaining("@Transactional");
    }

    @Test
    void eachFlywayKeepsToItsOwnScriptsAndCallbacks() {
        assertThat(column("script", "public.flyway_schema_history")).containsExactly("V1__refunds.sql");
        assertThat(column("script", "fermata.fermata_migration")).isNotEmpty().doesNotContain("V1__refunds.sql");
        assertThat(SeenMigrations.HISTORY_TABLES).containsExactly("flyway_schema_history");
    }

    @Test
    void eachQuartzRunsItsOwnJobs(@Autowired Workflow<String> unanswered) {
        UUID id = fermata.get().start(unanswered, "").id();

        assertThat(reach(id, COMPLETED).outcome()).contains("expired");
        await().atMost(PATIENCE).until(() -> count("payout_total") > 0);
        assertThat(column("job_name", "qrtz_job_details")).containsExactly("payout-total");
    }

    @Test
    void theApplicationsJacksonSettingsAreNotFermatas(@Value("${local.server.port}") int port) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/refunds"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{\"order_number\": \"web\", \"euros\": 5}"))
                .build();

        String answer = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();

        String id = column("execution_id", "refund where order_number = 'web'").get(0);
        assertThat(answer).isEqualTo("{\"execution_id\":\"" + id + "\"}");
        assertThat(reach(UUID.fromString(id), COMPLETED).state().toString()).contains("\"orderNumber\"");
    }

    private Execution reach(UUID id, ExecutionStatus status) {
        Execution execution = fermata.get().executions().await(id, PATIENCE, status, STALLED);
        assertThat(execution.status()).as("%s", execution.error()).isEqualTo(status);
        return execution;
    }

    private long rows(String table, String orderNumber) {
        return count(table + " where order_number = '" + orderNumber + "'");
    }

    private long count(String from) {
        return Long.parseLong(column("count(*)", from).get(0));
    }

    private List<String> column(String column, String from) {
        return jdbc.sql("select " + column + " from " + from)
                .query(String.class)
                .list();
    }
}
