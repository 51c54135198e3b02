package dev.fermata.checks.dumps;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.FermataBuilder;
import dev.fermata.execution.SignalResult;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.version.Move;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.stream.Stream;

/** Sleeps and signals, on two versions of a workflow, and an execution that was moved from one to the other. */
final class Waits implements DumpCase {
    private static final Signal<String> PAID = Signal.of("paid", String.class);
    private static final Workflow<Trail> FIRST = invoice(1, "send");
    private static final Workflow<Trail> SECOND = invoice(2, "issue");

    private static Workflow<Trail> invoice(int version, String firstStep) {
        return Workflow.define(
                "invoice",
                version,
                Trail.class,
                flow -> flow.step(firstStep, trail -> trail.mark("sent"))
                        .undo(trail -> trail.mark("withdrawn by v" + version))
                        .when("early", trail -> trail.is("sleeping"), early -> early.sleep("grace", ofHours(1)))
                        .awaitSignal(
                                "payment",
                                PAID,
                                wait -> wait.record(Trail::mark)
                                        .within(ofDays(10))
                                        .onTimeoutFail())
                        .end("settled by v" + version));
    }

    @Override
    public String name() {
        return "waits";
    }

    @Override
    public void configure(FermataBuilder builder, DumpInstance instance) {
        builder.register(FIRST, SECOND);
    }

    @Override
    public void prepare(DumpInstance instance) {
        Stream.of("sleeping", "unpaid", "moved").forEach(key -> instance.start(FIRST, key));
        instance.start(SECOND, "signalled");
        pay(instance, "sleeping");
        instance.settle();
        Move move = Move.of(FIRST, SECOND, trail -> trail.mark("moved"))
                .withNode("send", "issue")
                .withFilter(execution -> execution.key().orElseThrow().equals("moved"));
        assertThat(instance.fermata.workflows().move(move, result -> {}).moved())
                .isOne();
    }

    @Override
    public void interrupt(DumpInstance instance) {
        pay(instance, "signalled");
    }

    @Override
    public void resume(DumpInstance instance) {
        assertThat(pay(instance, "signalled").status()).isEqualTo(SignalResult.Status.REPEATED);
        assertThat(instance.pending("unpaid").signal()).contains("paid");
        pay(instance, "unpaid");
        for (Workflow<Trail> version : List.of(FIRST, SECOND)) {
            assertThat(instance.fermata
                            .workflows()
                            .diagram("invoice", version.version())
                            .toJson())
                    .isEqualTo(version.diagram().toJson());
        }
    }

    @Override
    public void verify(DumpInstance instance) {
        instance.assertEnded("sleeping", "settled by v1", "sent", "transfer");
        instance.assertEnded("unpaid", "settled by v1", "sent", "transfer");
        instance.assertEnded("signalled", "settled by v2", "sent", "transfer");
        instance.assertEnded("moved", "timeout", "sent", "moved", "withdrawn by v2");
    }

    private static SignalResult pay(DumpInstance instance, String key) {
        return instance.fermata
                .executions()
                .signal("invoice", key, SignalRequest.of(PAID, "transfer").withKey("t-1"));
    }
}
