package dev.fermata.checks.dumps;

import static dev.fermata.checks.dumps.Stage.FINN;
import static dev.fermata.checks.dumps.Stage.MIA;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.FermataBuilder;
import dev.fermata.error.ExcludedException;
import dev.fermata.workflow.Workflow;

/** Someone who approved in a child, and so is excluded from the stage that its parent comes to later. */
final class Approvers implements Exhibit {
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
    public void configure(FermataBuilder builder, Stage stage) {
        builder.register(release);
    }

    @Override
    public void prepare(Stage stage) {
        stage.start(release, "release");
        stage.settle();
        stage.fermata
                .suspensions()
                .approve(stage.childrenOf("release").get(0).suspensionId().orElseThrow(), MIA);
        stage.settle();
    }

    @Override
    public void resume(Stage stage) {
        assertThatThrownBy(() -> stage.approve("release", MIA)).isInstanceOf(ExcludedException.class);
        stage.approve("release", FINN);
    }

    @Override
    public void verify(Stage stage) {
        stage.assertEnded("release", "released");
    }
}
