package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.SimpleStep;
import dev.fermata.workflow.Workflow;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TracingTest {
    private static final Workflow<Note> REVIEW = Reviews.autoRejecting();

    @RegisterExtension
    final Instances instances = new Instances();

    private final InMemorySpanExporter exporter = InMemorySpanExporter.create();
    private final OpenTelemetrySdk sdk = OpenTelemetrySdk.builder()
            .setTracerProvider(SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(exporter))
                    .build())
            .build();

    @Test
    void aDecisionAndAnExpiryOnAnotherInstanceContinueTheTraceOfTheStart() {
        Fermata first = traced(REVIEW);
        Execution decided = inSpan("submit", () -> first.start(REVIEW, "secret key", Note.EMPTY.mark("secret state")));
        Execution ignored = inSpan("forget", () -> first.start(REVIEW, Note.EMPTY));
        UUID suspension = suspensionOf(first, decided).id();
        reach(first, ignored, SUSPENDED);
        first.close();

        Fermata second = traced(REVIEW);
        inSpan("click", () -> second.suspensions().approve(suspension, MANAGER, "secret comment"));
        // Moving the clock under the running step would end its lease, and the step would run twice.
        reach(second, decided, COMPLETED);
        instances.database.advanceClock(TIMEOUT);
        second.sweep();

        eventually(() -> {
            assertThat(childrenOf(span("submit")))
                    .containsExactlyInAnyOrder(
                            "execution.started",
                            "step before",
                            "suspension.created",
                            "suspension.decided",
                            "step after",
                            "execution.completed");
            assertThat(childrenOf(span("forget")))
                    .containsExactlyInAnyOrder(
                            "execution.started",
                            "step before",
                            "suspension.created",
                            "suspension.expired",
                            "step tell",
                            "execution.completed");
        });
        assertThat(span("click").getLinks())
                .extracting(LinkData::getSpanContext)
                .extracting(SpanContext::getTraceId, SpanContext::getSpanId)
                .containsExactly(
                        tuple(span("submit").getTraceId(), span("submit").getSpanId()));
        assertThat(span("suspension.decided").getAttributes().asMap())
                .containsEntry(stringKey("fermata.execution"), decided.id().toString())
                .containsEntry(stringKey("fermata.suspension.status"), "approved");
        assertThat(span("suspension.expired").getAttributes().asMap())
                .containsEntry(stringKey("fermata.suspension.timeout_behavior"), "autoReject");
        assertThat(exporter.getFinishedSpanItems().toString()).doesNotContain("secret", MANAGER.id());
    }

    @Test
    void eachAttemptIsASpanThatIsCurrentInTheStep() {
        Workflow<Note> steps = Workflow.define(
                "steps",
                1,
                Note.class,
                flow -> flow.step("flaky", (note, step) -> {
                            if (step.attempt() == 1) {
                                throw new IOException("secret message");
                            }
                            return note;
                        })
                        .retry(RetryPolicy.attempts(2).withBackoff(Duration.ofMillis(1), Duration.ofMillis(1)))
                        .step("plain", calling("from plain"))
                        .step("timed", calling("from timed"))
                        .timeout(Instances.AWAIT_TIMEOUT)
                        .transactionalStep("booked", calling("from booked")::run)
                        .end("done"));
        Fermata fermata = traced(steps);

        reach(fermata, inSpan("submit", () -> fermata.start(steps, Note.EMPTY)), COMPLETED);

        for (String step : List.of("plain", "timed", "booked")) {
            assertThat(childrenOf(span("step " + step))).containsExactly("from " + step);
        }
        assertThat(spans("step flaky"))
                .extracting(
                        span -> span.getAttributes().get(longKey("fermata.attempt")),
                        span -> span.getStatus().getStatusCode(),
                        span -> span.getAttributes().get(stringKey("error.type")))
                .containsExactly(tuple(1L, StatusCode.ERROR, "java.io.IOException"), tuple(2L, StatusCode.UNSET, null));
        assertThat(exporter.getFinishedSpanItems().toString()).doesNotContain("secret");
    }

    @Test
    void aStartOutsideAnySpanBeginsATrace() {
        Fermata fermata = traced(REVIEW);

        reach(fermata, fermata.start(REVIEW, Note.EMPTY), SUSPENDED);

        eventually(() -> assertThat(childrenOf(span("start review")))
                .containsExactlyInAnyOrder("execution.started", "step before", "suspension.created"));
    }

    @Test
    void nothingIsStoredWithoutATraceAndADamagedOneStopsNothing() {
        Fermata untraced = instances.start(REVIEW);
        Execution execution = untraced.start(REVIEW, Note.EMPTY);
        UUID suspension = suspensionOf(untraced, execution).id();
        untraced.close();
        assertThat(instances.database.count("select count(trace_parent) from execution"))
                .isZero();

        instances.database.execute("update execution set trace_parent = 'damaged'");
        Fermata fermata = traced(REVIEW);
        inSpan("click", () -> fermata.suspensions().approve(suspension, MANAGER));

        reach(fermata, execution, COMPLETED);
        assertThat(span("step after").getParentSpanContext().isValid()).isFalse();
    }

    private Fermata traced(Workflow<Note> workflow) {
        return instances.start(instances.builder(workflow).openTelemetry(sdk));
    }

    private SimpleStep<Note> calling(String name) {
        return note -> inSpan(name, () -> note);
    }

    private <T> T inSpan(String name, Supplier<T> call) {
        Span span = sdk.getTracer("application").spanBuilder(name).startSpan();
        try (Scope ignored = span.makeCurrent()) {
            return call.get();
        } finally {
            span.end();
        }
    }

    private List<SpanData> spans(String name) {
        return exporter.getFinishedSpanItems().stream()
                .filter(span -> span.getName().equals(name))
                .toList();
    }

    private SpanData span(String name) {
        List<SpanData> found = spans(name);
        assertThat(found).as(name).hasSize(1);
        return found.get(0);
    }

    private List<String> childrenOf(SpanData parent) {
        return exporter.getFinishedSpanItems().stream()
                .filter(span -> span.getTraceId().equals(parent.getTraceId())
                        && span.getParentSpanId().equals(parent.getSpanId()))
                .map(SpanData::getName)
                .toList();
    }
}
