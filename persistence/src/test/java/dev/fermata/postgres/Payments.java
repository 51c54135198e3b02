package dev.fermata.postgres;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.postgres.Nodes.eventually;
import static dev.fermata.postgres.Nodes.suspensionOf;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Tenant;
import dev.fermata.evidence.Evidence;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.Route;
import dev.fermata.workflow.Workflow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/** A payment that people approve, and the moves of the tests that approve it. */
final class Payments {
    static final Duration HOUR = ofHours(1);

    record Payment(long amount, String account, int signed) {
        static Payment of(long amount) {
            return new Payment(amount, "4711", 0);
        }

        Payment sign() {
            return new Payment(amount, account, signed + 1);
        }
    }

    /** A row of the evidence. */
    record Line(String node, String actor, int round, boolean counts, String title, Json payload) {}

    private record Lines(List<Line> items) {}

    private Payments() {}

    static Workflow<Payment> define(String name, Route<Payment> flow) {
        return Workflow.define(name, 1, Payment.class, flow);
    }

    /** Asks for an hour, and ends with this outcome unless they approve. */
    static ApprovalSpec.Complete asking(ApprovalSpec<Payment> approval, Assignees people, String otherwise) {
        return approval.ask(people, HOUR).onTimeoutReject().ifRejected(rejected -> rejected.end(otherwise));
    }

    /** Decides what the execution waits for next, which must be at this node. */
    static Suspension decide(
            Tenant tenant, Execution execution, String node, Actor actor, Function<UUID, DecisionRequest> request) {
        Suspension open = suspensionOf(tenant, execution);
        assertThat(open.node()).isEqualTo(node);
        DecisionRequest decision = request.apply(open.id()).withPayloadDigest(open.payloadDigest());
        assertThat(tenant.suspensions().decide(decision, actor).status()).isEqualTo(ActionResult.Status.ACCEPTED);
        return open;
    }

    static Suspension approve(Tenant tenant, Execution execution, String node, String user) {
        return decide(tenant, execution, node, Actor.of(user), DecisionRequest::approve);
    }

    static Suspension edit(Tenant tenant, Execution execution, String node, String user, Map<String, ?> edits) {
        return decide(
                tenant,
                execution,
                node,
                Actor.of(user),
                id -> DecisionRequest.approve(id).withEdits(edits));
    }

    static Suspension sendBack(Tenant tenant, Execution execution, String node, String user) {
        return decide(
                tenant, execution, node, Actor.of(user), id -> DecisionRequest.returnForCorrection(id, "Look again"));
    }

    static String outcome(Tenant tenant, Execution execution) {
        Execution ended = tenant.executions()
                .await(execution.id(), Nodes.PATIENCE, ExecutionStatus.SUSPENDED, ExecutionStatus.STALLED);
        assertThat(ended.status()).as("%s, %s", ended, ended.error()).isEqualTo(COMPLETED);
        return ended.outcome().orElseThrow();
    }

    /** The child that waits at this node. */
    static Execution childAt(Tenant tenant, Execution parent, String node) {
        Supplier<Optional<Execution>> waiting = () ->
                tenant
                        .executions()
                        .list(ExecutionQuery.all().withParentId(parent.id()), PageRequest.first())
                        .items()
                        .stream()
                        .filter(child -> child.status() == ExecutionStatus.SUSPENDED
                                && child.node().equals(node))
                        .findAny();
        eventually(() -> assertThat(waiting.get()).isPresent());
        return waiting.get().orElseThrow();
    }

    static List<Line> evidence(Tenant tenant) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        tenant.evidence()
                .exportDecisions(Instant.EPOCH, Instant.parse("9000-01-01T00:00:00Z"), Evidence.Format.JSON, out);
        return JsonBinding.readKnownFields(out.toString(StandardCharsets.UTF_8), Lines.class)
                .items();
    }
}
