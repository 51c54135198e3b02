package dev.fermata.testkit;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.execution.Execution;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Suspension;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.Workflow;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PersonTest {
    // spotless:off
    private final Workflow<String> purchase = Workflow.define("purchase", 1, String.class, flow -> flow
            .approval("review", review -> review
                    .title(thing -> "Buy " + thing)
                    .ask(group("finance"), ofDays(1))
                    .onTimeoutReject()
                    .record((thing, decision) -> decision.actor().orElse("") + ": " + decision.comment().orElse(""))
                    .ifRejected(rejected -> rejected.end("rejected")))
            .end("bought"));

    private final Workflow<Integer> spree = Workflow.define("spree", 1, Integer.class, flow -> flow
            .batch("all", purchase,
                    (count, cursor) -> ItemPage.of(IntStream.range(0, count).mapToObj(String::valueOf).toList(), null),
                    batch -> batch.concurrency(8))
            .end("done"));
    // spotless:on

    @RegisterExtension
    final FermataTestKit kit = FermataTestKit.of(spree);

    private final Person fay = kit.as("fay", "finance");

    @Test
    void theOnlyQuestionNeedsNoId() {
        kit.fermata().start(purchase, "a desk");

        Execution bought = fay.approve("Fine");

        assertThat(bought.outcome()).contains("bought");
        assertThat(bought.state(String.class)).isEqualTo("fay: Fine");
    }

    @Test
    void aPersonStartsAsTheInitiatorInTheirTenant() {
        Execution desk = fay.in("acme").start(purchase, "po-1", "a desk");

        assertThat(desk.tenant()).isEqualTo("acme");
        assertThat(desk.key()).contains("po-1");
        assertThat(desk.initiator()).contains("fay");
        assertThat(fay.in("acme").inbox()).isEmpty();
        assertThat(kit.as("gil", "finance").about(desk).inbox()).hasSize(1);
        assertThat(fay.start(purchase, "a lamp").initiator()).contains("fay");
    }

    @Test
    void aStartWithAKeyCanBeRepeated() {
        assertThat(kit.start(purchase, "po-1", "a desk").id())
                .isEqualTo(kit.start(purchase, "po-1", "a desk").id());
    }

    @Test
    void oneOfSeveralIsPickedByExecutionOrTitle() {
        Execution desk = kit.start(purchase, "a desk");
        kit.start(purchase, "a lamp");
        kit.start(purchase, "a yacht");
        assertThatThrownBy(fay::approve).hasMessageContainingAll("fay has 3 things", "Buy a lamp", "about");

        assertThat(fay.about(desk).approve().id()).isEqualTo(desk.id());
        assertThat(fay.about("yacht").reject().outcome()).contains("rejected");

        assertThat(fay.inbox()).extracting(Suspension::title).containsExactly("Buy a lamp");
    }

    @Test
    void aNumberInATitleMatchesOnlyAsAWhole() {
        kit.start(spree, 12);

        assertThat(fay.about("Buy 1").inbox()).extracting(Suspension::title).containsExactly("Buy 1");
        assertThat(fay.about("0").inbox()).extracting(Suspension::title).containsExactly("Buy 0");
        assertThat(fay.about("Bu").inbox()).hasSize(12);
    }

    @Test
    void someoneWhoIsNotAskedIsToldWhoIs() {
        kit.start(purchase, "a desk");

        assertThatThrownBy(kit.as("fay")::approve)
                .hasMessageContainingAll("fay has nothing to decide", "Buy a desk", "finance");
    }

    @Test
    void anExcludedPersonIsToldWhy() {
        kit.fermata()
                .approvals()
                .request(ApprovalRequest.of("Buy a desk", group("finance"), ofDays(1))
                        .withRules(ApprovalRules.none().excluding(user("fay"))));

        assertThatThrownBy(fay::approve).hasMessageContainingAll("fay has nothing to decide", "exclu");
    }

    @Test
    void eachTenantHasItsOwnInbox() {
        kit.fermata().tenant("acme").start(purchase, "a desk");

        assertThat(fay.inbox()).isEmpty();
        assertThat(fay.in("acme").approve().tenant()).isEqualTo("acme");
    }

    @Test
    void anInboxHoldsAllThatABatchAsksAndTheBatchEndsAtTheirDeadline() {
        Execution batch = kit.start(spree, 120);
        assertThat(fay.inbox()).hasSize(120);

        kit.advance(ofDays(1));

        assertThat(kit.current(batch).endedAt()).contains(kit.now());
    }
}
