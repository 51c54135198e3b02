import dev.fermata.FermataBuilder;
import dev.fermata.WorkflowProvider;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Directory;
import dev.fermata.identity.Role;
import dev.fermata.signal.Signal;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A user's jar. The tests compile it, so that its classes are on no other class path. */
public final class ShopWorkflows implements WorkflowProvider {
    record Request(String order, int euros) {}

    record Refund(String order, int euros, String requester) {}

    record Parcel(String order) {}

    @Override
    public List<Workflow<?>> workflows() {
        Workflow<Refund> refund = Workflow.define("refund", 1, Refund.class, flow -> flow
                        .approval("review", review -> review
                                .ask(Assignees.group("finance"), Duration.ofDays(1))
                                .onTimeoutReject()
                                .ifRejected(rejected -> rejected.end("rejected")))
                        .end("paid"))
                .startableBy(Role.STARTER, Request.class, (input, by) -> new Refund(input.order(), input.euros(), by.id()));
        Workflow<Parcel> delivery = Workflow.define("delivery", 1, Parcel.class, flow -> flow
                .awaitSignal("arrival", Signal.of("arrived", Parcel.class), wait -> wait
                        .record((sent, arrived) -> arrived)
                        .within(Duration.ofDays(1))
                        .onTimeoutFail())
                .end("delivered"));
        return List.of(refund, delivery);
    }

    @Override
    public void configure(FermataBuilder builder) {
        FermataBuilder subscribed = builder.subscribe("shop-audit", event -> {});
        if (Boolean.getBoolean("shop.hasDirectory")) {
            subscribed.directory(Directory.of(Map.of()));
        }
    }
}
