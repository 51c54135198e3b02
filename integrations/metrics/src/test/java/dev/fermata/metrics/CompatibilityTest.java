package dev.fermata.metrics;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.testsupport.Releases;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Workflow;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Dashboards and alerts that were written for a release still find their metrics. */
class CompatibilityTest {
    record Empty() {}

    private static final Workflow<Empty> ONE_STEP = Workflow.define(
            "one-step",
            1,
            Empty.class,
            flow -> flow.step("work", state -> state).end("done"));

    private final MeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    @Test
    void noMetricIsGoneOrHasOtherTags() throws IOException {
        try (TestDatabase database = TestDatabase.create();
                Fermata fermata = Fermata.builder(
                                PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                        .register(ONE_STEP)
                        .subscribe("audit", event -> {})
                        .start();
                FermataMetrics metrics = FermataMetrics.of(fermata)) {
            for (String status : List.of("pending", "parked", "held")) {
                FermataMetricsTest.track(database, "acme", status, 1, "1 hour");
            }
            metrics.bindTo(registry);
            fermata.start(ONE_STEP, new Empty());
            UUID suspension = fermata.approvals()
                    .request(ApprovalRequest.of("Refund", user("mia"), ofHours(1)))
                    .value()
                    .suspension()
                    .id();
            fermata.suspensions().approve(suspension, Actor.of("mia"));

            // Both timers appear with their first use, and the gauges with the first reading.
            await().pollInterval(Duration.ofMillis(10))
                    .atMost(Duration.ofSeconds(60))
                    .until(() -> registry.get("fermata.database.up").gauge().value() == 1
                            && registry.getMeters().stream()
                                            .filter(meter -> meter.getId().getType() == Meter.Type.TIMER)
                                            .count()
                                    >= 2);

            assertThat(Releases.namesLost(registry.getMeters().stream()
                            .map(CompatibilityTest::nameOf)
                            .toList()))
                    .isEmpty();
        }
    }

    private static String nameOf(Meter meter) {
        Meter.Id id = meter.getId();
        return id.getType() + " " + id.getName()
                + id.getTags().stream().map(Tag::getKey).collect(joining(", ", " {", "}"));
    }
}
