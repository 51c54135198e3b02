package dev.fermata.schedule;

import static java.util.Objects.requireNonNull;

import dev.fermata.FermataBuilder;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.util.function.Function;

/**
 * A schedule to {@linkplain FermataBuilder#schedule(ScheduleSpec) declare} or to {@linkplain Schedules#create create}.
 * Each run takes the newest version of the workflow that the firing node holds. Immutable.
 */
public final class ScheduleSpec {
    private final String name;
    private final Timetable timetable;
    private final Starts starts;
    private final MissedSlots missedSlots;
    private final int catchUpLimit;
    private final Overlap overlap;

    private record Starts(String workflow, Function<Instant, StartRequest> forSlot, boolean dependOnSlot) {}

    private ScheduleSpec(
            String name,
            Timetable timetable,
            Starts starts,
            MissedSlots missedSlots,
            int catchUpLimit,
            Overlap overlap) {
        this.name = Checks.name("The schedule's name", name);
        this.timetable = requireNonNull(timetable, "timetable");
        this.starts = starts;
        this.missedSlots = requireNonNull(missedSlots, "missedSlots");
        this.catchUpLimit = Checks.range("catchUpLimit", catchUpLimit, 1, Limits.CATCH_UP_RUNS);
        this.overlap = requireNonNull(overlap, "overlap");
    }

    private ScheduleSpec(String name, Timetable timetable, Starts starts) {
        this(name, timetable, starts, MissedSlots.ONCE, 10, Overlap.SKIP);
    }

    /**
     * Makes each run's state from its slot. Since that is code, the schedule can only be declared.
     *
     * @param stateFor may be called more than once for a slot, and has five seconds to answer
     * @throws InvalidInputException if the name is not valid
     */
    public static <S> ScheduleSpec of(
            String name, Timetable timetable, Workflow<S> workflow, Function<Instant, S> stateFor) {
        requireNonNull(stateFor, "stateFor");
        return new ScheduleSpec(
                name,
                timetable,
                new Starts(workflow.name(), slot -> StartRequest.of(workflow, stateFor.apply(slot)), true));
    }

    /**
     * Makes the same start for each slot. Input goes through the workflow's {@link Workflow#startableBy} each time, with
     * the caller's groups and roles as they are now.
     *
     * @throws InvalidInputException if the name is not valid, or the start has a key
     */
    public static ScheduleSpec of(String name, Timetable timetable, StartRequest start) {
        if (start.key().isPresent()) {
            throw new InvalidInputException("A schedule's start must have no key, or only its first run would happen.");
        }
        return new ScheduleSpec(name, timetable, new Starts(start.workflow(), slot -> start, false));
    }

    /** {@link MissedSlots#ONCE} by default. */
    public ScheduleSpec withMissedSlots(MissedSlots policy) {
        return new ScheduleSpec(name, timetable, starts, policy, catchUpLimit, overlap);
    }

    /**
     * How many slots {@link MissedSlots#ALL} runs at most; 10 by default.
     *
     * @throws InvalidInputException unless the limit is between 1 and 1,000
     */
    public ScheduleSpec withCatchUpLimit(int limit) {
        return new ScheduleSpec(name, timetable, starts, missedSlots, limit, overlap);
    }

    /** {@link Overlap#SKIP} by default. */
    public ScheduleSpec withOverlap(Overlap policy) {
        return new ScheduleSpec(name, timetable, starts, missedSlots, catchUpLimit, policy);
    }

    public String name() {
        return name;
    }

    public Timetable timetable() {
        return timetable;
    }

    public String workflow() {
        return starts.workflow();
    }

    /** What it would start for this slot. */
    public StartRequest startFor(Instant slot) {
        return starts.forSlot().apply(slot);
    }

    /** Whether its state is made from the slot. */
    public boolean dependsOnSlot() {
        return starts.dependOnSlot();
    }

    public MissedSlots missedSlots() {
        return missedSlots;
    }

    public int catchUpLimit() {
        return catchUpLimit;
    }

    public Overlap overlap() {
        return overlap;
    }
}
