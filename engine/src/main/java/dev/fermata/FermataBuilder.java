package dev.fermata;

import com.fasterxml.jackson.databind.Module;
import dev.fermata.error.FermataException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.error.UnavailableException;
import dev.fermata.event.Listener;
import dev.fermata.identity.Directory;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.suspension.SweepSettings;
import dev.fermata.workflow.Workflow;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;

/** Sets up one instance. Not thread-safe. Each setter throws {@link InvalidInputException} for a wrong value. */
public interface FermataBuilder {
    /**
     * Lets this instance start and run these workflows. Keep an old version registered for as long as it has live
     * executions: without an instance that holds it they wait.
     */
    FermataBuilder register(Workflow<?>... workflows);

    /**
     * Delivers every tenant's events of the given types to the listener, or all events if no type is given.
     *
     * <p>The name makes the subscription durable: from now on events are kept for it while no instance runs. Instances
     * that use the same name share the events.
     */
    FermataBuilder subscribe(String name, Listener listener, String... types);

    /** Like {@link #subscribe}, but sends each event to a queue, as JSON. One that the queue refuses is parked. */
    FermataBuilder forward(String name, QueueDestination destination, String... types);

    /** Takes messages from a queue. Instances that have the same binding share the messages. */
    FermataBuilder bind(Binding binding);

    /** Short for {@link #schedule(String, ScheduleSpec)} with the {@linkplain Tenant#DEFAULT default} tenant. */
    default FermataBuilder schedule(ScheduleSpec spec) {
        return schedule(Tenant.DEFAULT, spec);
    }

    /**
     * Declares a tenant's schedule, whose workflow this instance must register. Only instances that declare it fire it.
     *
     * <p>At the start its timetable and policies replace those that are stored under its name. Its runs stay, and so
     * does a pause. A schedule that no instance declares any more becomes overdue until you pause or delete it.
     */
    FermataBuilder schedule(String tenant, ScheduleSpec spec);

    /**
     * Where this instance looks up people's groups and groups' members. Without one, people are in the groups that
     * their actor has, and no approval can ask all of a group or exclude one. Give every instance the same.
     */
    FermataBuilder directory(Directory directory);

    /**
     * Adds Jackson modules for the types in states, signals, payloads and input. Give every instance the same.
     *
     * <p>From this call on they apply in the whole JVM, also to {@code Json.of} and {@code Json.as}, which belong
     * to no engine. A module replaces an earlier one with its type id. None applies to Fermata's own records.
     */
    FermataBuilder jacksonModules(Module... modules);

    /** Records starts, steps, decisions and expiries as spans, which stay linked across a wait. Off by default. */
    FermataBuilder openTelemetry(OpenTelemetry openTelemetry);

    /** How many steps this instance runs at once; 64 by default. With 0 it starts and decides, and runs no step. */
    FermataBuilder workers(int count);

    /**
     * How long other instances wait before they take over the steps of an instance that has died; 30 seconds by
     * default. A live instance renews its leases, so a step may take longer. Too short a lease lets a long pause repeat
     * a step.
     */
    FermataBuilder lease(Duration lease);

    /** How often an idle instance polls for work that it was not notified of; every second by default. */
    FermataBuilder pollInterval(Duration interval);

    /** How long {@link Fermata#close} waits for running steps; 30 seconds by default. */
    FermataBuilder shutdownGrace(Duration grace);

    /** When this instance looks for expired suspensions; every second and at each deadline by default. */
    FermataBuilder sweep(SweepSettings settings);

    /**
     * How long finished executions are kept: at least a minute, and for ever by default. After that this instance
     * deletes them for all tenants, each with its children, history and decisions, and frees their keys. It deletes
     * ended substitutions too.
     *
     * <p>An execution and its children are kept until the last of them has been finished for this long, and while any
     * has an event, a message or a mail to deliver. If instances differ, the shortest retention applies.
     */
    FermataBuilder retention(Duration retention);

    /**
     * Migrates the schema, registers workflows and subscriptions, and starts the instance.
     *
     * @throws InvalidWorkflowException if a version is already stored with another shape, a step class cannot be made,
     *     or the type of a state or a signal cannot be read from JSON
     * @throws UnavailableException if the database cannot be reached
     * @throws FermataException if the schema is too old and migration is switched off
     */
    Fermata start();
}
