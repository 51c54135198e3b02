package dev.fermata.checks.dumps;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.FermataBuilder;
import dev.fermata.event.Event;
import dev.fermata.workflow.BatchSpec;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.Workflow;
import java.util.List;

/** Completed children that their parent has yet to undo. */
final class Undos implements Exhibit {
    private final Workflow<Trail> room = Workflow.define(
            "room",
            1,
            Trail.class,
            flow -> flow.step("book", trail -> trail).undo(trail -> trail).end("booked"));

    private final Workflow<Trail> congress = Workflow.define(
            "congress",
            1,
            Trail.class,
            flow -> flow.subWorkflow("hall", room, trail -> trail, result -> {})
                    .batch(
                            "guests",
                            room,
                            (trail, cursor) -> ItemPage.of(List.of(trail, trail), null),
                            BatchSpec::undoCompletedItems)
                    .sleep("prepare", ofHours(1))
                    .fail("calledOff", "The congress is off."));

    @Override
    public String name() {
        return "undos";
    }

    @Override
    public void configure(FermataBuilder builder, Stage stage) {
        builder.register(congress);
    }

    @Override
    public void prepare(Stage stage) {
        stage.start(congress, "congress");
        stage.settle();
    }

    /** Leaves the record of a node that was running an attempt without a lease, and never comes back to remove it. */
    @Override
    public void interrupt(Stage stage) {
        stage.database.execute("""
                insert into running_attempt
                select id, gen_random_uuid(), clock() + interval '30 seconds' from execution where key = 'congress'""");
    }

    @Override
    public void resume(Stage stage) {
        assertThat(stage.events("congress", Event.UNDO_COMPLETED)).isEmpty();
    }

    @Override
    public void verify(Stage stage) {
        stage.assertEnded("congress", "calledOff");
        assertThat(stage.events("congress", Event.UNDO_COMPLETED)).hasSize(3);
    }
}
