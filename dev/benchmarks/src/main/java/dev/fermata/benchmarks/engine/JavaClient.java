package dev.fermata.benchmarks.engine;

import dev.fermata.Fermata;
import dev.fermata.benchmarks.engine.FermataEngine.Ticket;
import dev.fermata.suspension.ActionResult;
import dev.fermata.workflow.Workflow;
import java.util.UUID;

/** Calls Fermata's Java API: one instance to start, and the same or another to decide. */
record JavaClient(Fermata starter, Workflow<Ticket> workflow, Fermata decider) implements FermataEngine.Client {
    JavaClient(Fermata instance, Workflow<Ticket> workflow) {
        this(instance, workflow, instance);
    }

    @Override
    public UUID start(Ticket ticket) {
        return starter.start(workflow, ticket).id();
    }

    @Override
    public void approve(UUID suspension) {
        ActionResult result = decider.suspensions().approve(suspension, FermataEngine.APPROVER);
        if (!result.isAccepted()) {
            throw new IllegalStateException("The decision on " + suspension + " was " + result.status());
        }
    }

    @Override
    public void close() {
        if (!decider.equals(starter)) {
            decider.close();
        }
    }
}
