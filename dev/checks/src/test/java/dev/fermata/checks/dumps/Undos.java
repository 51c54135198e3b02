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
final class Undos implements DumpCase {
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
    public void configure(FermataBuilder builder, DumpInstance instance) {
        builder.register(congress);
    }

    @Override
    public void prepare(DumpInstance instance) {
        instance.start(congress, "congress");
        instance.settle();
    }

    /**
     * Leaves the record of an instance that was running an attempt without a lease, and never comes back to remove it.
     */
    @Override
    public void interrupt(DumpInstance instance) {
        instance.database.execute("""
                insert into running_attempt
                select id, gen_random_uuid(), clock() + interval '30 seconds' from execution where key = 'congress'""");
    }

    @Override
    public void resume(DumpInstance instance) {
        assertThat(instance.events("congress", Event.UNDO_COMPLETED)).isEmpty();
    }

    @Override
    public void verify(DumpInstance instance) {
        instance.assertEnded("congress", "calledOff");
        assertThat(instance.events("congress", Event.UNDO_COMPLETED)).hasSize(3);
    }
}
