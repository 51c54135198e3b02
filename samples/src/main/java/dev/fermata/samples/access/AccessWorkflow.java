package dev.fermata.samples.access;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.fermata.identity.Role;
import dev.fermata.suspension.Expiry;
import dev.fermata.workflow.Ending;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.util.function.UnaryOperator;

/**
 * Grants access to production for an approved time, and revokes it when that is up or the execution is cancelled.
 *
 * <p>The end of the time is stored, so an instance that was down then revokes as soon as it is back. The undo is on
 * record before the grant starts, so it also takes back a grant whose answer was lost. A revocation that keeps failing
 * stalls the execution, which therefore does not end while the access may be open.
 */
public final class AccessWorkflow {
    /** About a quarter of an hour in all. The undo has the policy of its step. */
    private static final RetryPolicy PERSISTENT = RetryPolicy.attempts(20).withBackoff(ofSeconds(1), ofMinutes(1));

    private final Production production;

    private AccessWorkflow(Production production) {
        this.production = production;
    }

    /** Defines the workflow, given a way to look up who approves an engineer's requests. */
    public static Workflow<Access> define(Production production, UnaryOperator<String> approverOf) {
        return Workflow.define("production-access", 1, Access.class, new AccessWorkflow(production)::flow)
                .startableBy(
                        Role.STARTER,
                        AccessRequest.class,
                        (request, caller) -> Access.requested(request, caller.id(), approverOf.apply(caller.id())));
    }

    // spotless:off
    private Ending flow(Flow<Access> flow) {
        return flow
                .approval("review", review -> review
                        .title(Access::title)
                        .payload(Access::request)
                        .ask(access -> user(access.approver()), ofHours(4))
                        .onTimeoutReject()
                        .record(Access::withDecision)
                        .ifRejected(rejected -> rejected.end("denied")))
                .step("grant", this::grant)
                .retry(PERSISTENT)
                .undo(this::revoke)
                // Failing runs the undo. Stalling would leave a half-made grant open until someone looks.
                .ifFailed(failed -> failed.fail("not-granted", "Production did not confirm the grant."))
                .sleep("in-use", access -> Expiry.at(access.endsAt()))
                .step("revoke", this::revoke)
                .retry(PERSISTENT)
                .end("revoked");
    }
    // spotless:on

    private Access grant(Access access, StepContext step) throws IOException {
        production.grant(step.executionId(), access.engineer(), access.request().system());
        return access;
    }

    private Access revoke(Access access, StepContext step) throws IOException {
        production.revoke(step.executionId());
        return access;
    }
}
