package dev.fermata.faults.instance;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.fermata.identity.Assignees;
import dev.fermata.signal.Signal;
import dev.fermata.suspension.Quorum;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.stream.IntStream;

/** The workflows of the load. {@code checks.sql} knows their shapes. */
final class Workflows {
    static final Signal<String> PAID = Signal.of("paid", String.class);

    /** A step that dies with its instance uses up an attempt, and here instances die all the time. */
    static final RetryPolicy PERSISTENT = RetryPolicy.attempts(100).withBackoff(ofMillis(50), ofMillis(500));

    private static final Assignees VOTERS = Assignees.of(List.of("ann", "bob", "cy"), List.of());

    final Workflow<Job> approval;
    final Workflow<Job> invoice;
    final Workflow<Job> part;
    final Workflow<Job> errand;
    final Workflow<Job> family;
    final Workflow<Job> order;
    final Workflow<Job> tick;

    Workflows(Steps steps) {
        // spotless:off
        approval = Workflow.define("approval", 1, Job.class, flow -> flow
                .step("work", steps::work).retry(PERSISTENT)
                .approval("review", review -> review
                        .ask(VOTERS, ofMillis(800)).quorum(Quorum.of(2))
                        .escalateTo(VOTERS, ofMillis(400))
                        .onTimeoutReject()
                        .ifRejected(rejected -> rejected.end("rejected")))
                .transactionalStep("book", steps::book).retry(PERSISTENT)
                .end("booked"));
        invoice = Workflow.define("invoice", 1, Job.class, flow -> flow
                .step("work", steps::work).retry(PERSISTENT)
                .awaitSignal("payment", PAID, wait -> wait
                        .record((job, payment) -> job.marked("signal:" + payment))
                        .within(ofMinutes(30))
                        .onTimeoutFail())
                .transactionalStep("book", steps::book).retry(PERSISTENT)
                .end("booked"));
        part = Workflow.define("part", 1, Job.class, flow -> flow
                .step("work", steps::work).retry(PERSISTENT)
                .when("is-first", job -> job.name().endsWith("/0"), first -> first
                        .transactionalStep("book", steps::book).retry(PERSISTENT)
                        .end("booked"))
                .end("done"));
        errand = Workflow.define("errand", 1, Job.class, flow -> flow
                .step("work", steps::work).retry(PERSISTENT)
                .end("done"));
        family = Workflow.define("family", 1, Job.class, flow -> flow
                .forEach("parts", part, Workflows::partsOf, each -> each
                        .merge((job, child) -> job.marked("child:" + child.id())))
                .sleep("rest", ofMillis(50))
                .end("merged"));
        order = Workflow.define("order", 1, Job.class, flow -> flow
                .transactionalStep("book", steps::book).retry(PERSISTENT)
                .end("booked"));
        tick = Workflow.define("tick", 1, Job.class, flow -> flow
                .transactionalStep("book", steps::book).retry(PERSISTENT)
                .end("booked"));
        // spotless:on
    }

    List<Workflow<Job>> all() {
        return List.of(approval, invoice, part, errand, family, order, tick);
    }

    Workflow<Job> named(String name) {
        return all().stream()
                .filter(workflow -> workflow.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static List<Job> partsOf(Job family) {
        return IntStream.range(0, InstanceMain.PARTS)
                .mapToObj(part -> Job.named(family.name() + "/" + part))
                .toList();
    }
}
