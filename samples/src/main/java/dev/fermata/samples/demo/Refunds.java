package dev.fermata.samples.demo;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;

import dev.fermata.Fermata;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An approval without a workflow, whose deadlines are short enough to watch it escalate and then expire. */
final class Refunds implements DemoSample {
    private static final Duration EACH_LEVEL = Duration.ofSeconds(15);

    private static final ApprovalRequest REFUND = ApprovalRequest.of(
                    "Refund 480.00 EUR", user(DemoUsers.MANAGER.actor().id()), EACH_LEVEL)
            .withEscalation(group("finance"), EACH_LEVEL)
            .withTimeoutBehavior(TimeoutBehavior.AUTO_REJECT)
            .withPayload(Map.of("order", 8841))
            .withInitiator(DemoUsers.REQUESTER.actor());

    @Override
    public List<Hint> seed(Fermata fermata) {
        ExampleSeeder.firstUsable(
                "refund",
                key -> Optional.of(
                                fermata.approvals().request(REFUND.withKey(key)).value())
                        .filter(Refunds::isYetToEscalate));
        return List.of();
    }

    private static boolean isYetToEscalate(Approval approval) {
        return approval.status() == ApprovalStatus.PENDING
                && approval.suspension().level() == 0;
    }
}
