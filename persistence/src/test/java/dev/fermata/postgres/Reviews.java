package dev.fermata.postgres;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.function.Function;

/** A workflow with one approval, and the people around it. */
final class Reviews {
    static final Actor MANAGER = Actor.of("manager");
    static final Actor FINANCE = Actor.of("fiona").withGroups("finance");
    static final Actor ADMIN = Actor.of("admin").withRole(Role.ADMIN);
    static final Duration TIMEOUT = ofHours(1);

    private Reviews() {}

    /** Asks the manager for an hour. */
    static Workflow<Note> timingOut(Function<ApprovalSpec.Asked<Note>, ApprovalSpec.Timed<Note>> silence) {
        return Workflow.define(
                "review",
                1,
                Note.class,
                flow -> flow.step("before", note -> note.mark("before"))
                        .approval(
                                "review",
                                review -> silence.apply(review.ask(user("manager"), TIMEOUT))
                                        .record(Note::decided)
                                        .ifRejected(rejected -> rejected.step("tell", note -> note.mark("told"))
                                                .end("rejected")))
                        .step("after", note -> note.mark("after"))
                        .end("approved"));
    }

    static Workflow<Note> autoRejecting() {
        return timingOut(ApprovalSpec.Asked::onTimeoutReject);
    }

    static Workflow<Note> escalating() {
        return timingOut(
                silence -> silence.escalateTo(group("finance"), TIMEOUT).onTimeoutFail());
    }

    static ApprovalRequest request(Duration timeout) {
        return ApprovalRequest.of("Refund", user("manager"), timeout);
    }
}
