package dev.fermata.schedule;

import dev.fermata.FermataBuilder;
import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.schedule.timetable.ScheduleDefinition;
import dev.fermata.workflow.Workflow;
import java.time.Instant;
import java.util.function.Function;

/**
 * A schedule to {@linkplain FermataBuilder#schedule(ScheduleSpec) declare} or to {@linkplain Schedules#create create}.
 * Each run takes the newest version of the workflow that the firing instance holds. Immutable.
 */
public interface ScheduleSpec {
    /**
     * Makes each run's state from its slot. Since that is code, the schedule can only be declared.
     *
     * @param stateFor may be called more than once for a slot, and has five seconds to answer
     * @throws InvalidInputException if the name is not valid
     */
    static <S> ScheduleSpec of(String name, Timetable timetable, Workflow<S> workflow, Function<Instant, S> stateFor) {
        return ScheduleDefinition.of(name, timetable, workflow, stateFor);
    }

    /**
     * Makes the same start for each slot. Input goes through the workflow's {@link Workflow#startableBy} each time,
     * with the caller's groups and roles as this request has them.
     *
     * @throws InvalidInputException if the name is not valid, or the start has a key
     */
    static ScheduleSpec of(String name, Timetable timetable, StartRequest start) {
        return ScheduleDefinition.of(name, timetable, start);
    }

    /**
     * Names each run's initiator, who may read and cancel it. Without one, a schedule is refused if its workflow, or a
     * child of it, excludes the initiator.
     */
    ScheduleSpec withInitiator(Actor initiator);

    /** {@link MissedSlots#ONCE} by default. */
    ScheduleSpec withMissedSlots(MissedSlots policy);

    /**
     * How many slots {@link MissedSlots#ALL} runs at most; 10 by default.
     *
     * @throws InvalidInputException unless the limit is between 1 and 1,000
     */
    ScheduleSpec withCatchUpLimit(int limit);

    /** {@link Overlap#SKIP} by default. */
    ScheduleSpec withOverlap(Overlap policy);
}
