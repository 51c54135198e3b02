package dev.fermata.internal.schedule.timetable;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.InitiatorCheck;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link ScheduleSpec}. */
public record ScheduleDefinition(
        String name, Timetable timetable, Starts starts, MissedSlots missedSlots, int catchUpLimit, Overlap overlap)
        implements ScheduleSpec {
    /** @param withoutInitiator the workflow, if its starts name no initiator */
    record Starts(
            String workflow,
            Function<Instant, StartRequest> forSlot,
            boolean dependOnSlot,
            @Nullable Workflow<?> withoutInitiator) {}

    public ScheduleDefinition {
        Checks.name(text("schedule.subject.name"), name);
        requireNonNull(timetable, "timetable");
        requireNonNull(missedSlots, "missedSlots");
        Checks.range("catchUpLimit", catchUpLimit, 1, Limits.CATCH_UP_RUNS);
        requireNonNull(overlap, "overlap");
    }

    private ScheduleDefinition(String name, Timetable timetable, Starts starts) {
        this(name, timetable, starts, MissedSlots.ONCE, 10, Overlap.SKIP);
    }

    public static <S> ScheduleDefinition of(
            String name, Timetable timetable, Workflow<S> workflow, Function<Instant, S> stateFor) {
        requireNonNull(stateFor, "stateFor");
        return new ScheduleDefinition(
                name,
                timetable,
                new Starts(workflow.name(), slot -> StartRequest.of(workflow, stateFor.apply(slot)), true, workflow));
    }

    public static ScheduleDefinition of(String name, Timetable timetable, StartRequest start) {
        if (start.key().isPresent()) {
            throw new InvalidInputException(text("schedule.keyedStart"));
        }
        Workflow<?> withoutInitiator =
                start.initiator().isEmpty() ? start.definition().orElse(null) : null;
        return new ScheduleDefinition(
                name, timetable, new Starts(start.workflow(), slot -> start, false, withoutInitiator));
    }

    /** Checks a finished spec, which is about to be declared or created. */
    public static ScheduleDefinition of(ScheduleSpec spec) {
        if (!(spec instanceof ScheduleDefinition definition)) {
            throw new InvalidInputException(text("schedule.foreignSpec"));
        }
        Workflow<?> workflow = definition.starts.withoutInitiator();
        if (workflow != null) {
            InitiatorCheck.forSchedule(workflow, definition.name);
        }
        return definition;
    }

    @Override
    public ScheduleSpec withInitiator(Actor initiator) {
        requireNonNull(initiator, "initiator");
        Starts named = new Starts(workflow(), slot -> startFor(slot).withInitiator(initiator), dependsOnSlot(), null);
        return new ScheduleDefinition(name, timetable, named, missedSlots, catchUpLimit, overlap);
    }

    @Override
    public ScheduleSpec withMissedSlots(MissedSlots policy) {
        return new ScheduleDefinition(name, timetable, starts, policy, catchUpLimit, overlap);
    }

    @Override
    public ScheduleSpec withCatchUpLimit(int limit) {
        return new ScheduleDefinition(name, timetable, starts, missedSlots, limit, overlap);
    }

    @Override
    public ScheduleSpec withOverlap(Overlap policy) {
        return new ScheduleDefinition(name, timetable, starts, missedSlots, catchUpLimit, policy);
    }

    public String workflow() {
        return starts.workflow();
    }

    public StartRequest startFor(Instant slot) {
        return starts.forSlot().apply(slot);
    }

    /** Whether its state is made from the slot. */
    public boolean dependsOnSlot() {
        return starts.dependOnSlot();
    }
}
