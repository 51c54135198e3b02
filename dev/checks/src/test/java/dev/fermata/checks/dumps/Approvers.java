package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.DumpInstance.FINN;
import static dev.fermata.checks.dumps.DumpInstance.MIA;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.FermataBuilder;
import dev.fermata.error.ExcludedException;
import dev.fermata.workflow.Workflow;

/** Someone who approved in a child, and so is excluded from the stage that its parent comes to later. */
final class Approvers implements DumpCase {
    private final Workflow<Trail> check = Workflow.define(
            "check",
            1,
            Trail.class,
            flow -> flow.approval(
                            "check",
                            check -> check.ask(user("mia"), ofHours(1))
                                    .onTimeoutFail()
                                    .ifRejected(no -> no.end("refused")))
                    .end("checked"));

    private final Workflow<Trail> release = Workflow.define(
            "release",
            1,
            Trail.class,
            flow -> flow.subWorkflow("checks", check, trail -> trail, result -> {})
                    .approval(
                            "release",
                            release -> release.excludeEarlierApprovers()
                                    .ask(user("mia").and(user("finn")), ofHours(1))
                                    .onTimeoutFail()
                                    .ifRejected(no -> no.end("refused")))
                    .end("released"));

    @Override
    public String name() {
        return "approvers";
    }

    @Override
    public void configure(FermataBuilder builder, DumpInstance instance) {
        builder.register(release);
    }

    @Override
    public void prepare(DumpInstance instance) {
        instance.start(release, "release");
        instance.settle();
        instance.fermata
                .suspensions()
                .approve(instance.childrenOf("release").get(0).suspensionId().orElseThrow(), MIA);
        instance.settle();
    }

    @Override
    public void resume(DumpInstance instance) {
        assertThatThrownBy(() -> instance.approve("release", MIA)).isInstanceOf(ExcludedException.class);
        instance.approve("release", FINN);
    }

    @Override
    public void verify(DumpInstance instance) {
        instance.assertEnded("release", "released");
    }
}
