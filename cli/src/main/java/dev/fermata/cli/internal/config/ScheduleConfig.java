package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.FermataBuilder;
import dev.fermata.Tenant;
import dev.fermata.identity.Actor;
import dev.fermata.internal.addon.EngineRules;
import dev.fermata.internal.text.Times;
import dev.fermata.json.Json;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.server.internal.api.Timetables;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A schedule that this instance declares. It has the keys of the HTTP API, plus a tenant and an initiator. */
public record ScheduleConfig(
        String name,
        @Nullable String tenant,
        String workflow,
        @Nullable Json input,
        @Nullable String initiator,
        @Nullable String cron,
        @Nullable Duration every,
        @Nullable Instant alignedTo,
        String zone,
        @Nullable MissedSlots missedSlots,
        @Nullable Integer catchUpLimit,
        @Nullable Overlap overlap) {

    public String describe() {
        return "%s starts %s with %s at %s in %s"
                .formatted(name, workflow, inputOrEmpty(), cron == null ? "every " + every : cron, Times.zone(zone));
    }

    void applyTo(FermataBuilder builder, WorkflowJars workflows) {
        ScheduleSpec spec = spec(workflows.newest(workflow));
        spec = Config.with(spec, initiator, (it, id) -> it.withInitiator(Actor.of(id)));
        spec = Config.with(spec, missedSlots, ScheduleSpec::withMissedSlots);
        spec = Config.with(spec, catchUpLimit, ScheduleSpec::withCatchUpLimit);
        builder.schedule(
                requireNonNullElse(tenant, Tenant.DEFAULT), Config.with(spec, overlap, ScheduleSpec::withOverlap));
    }

    private <S> ScheduleSpec spec(Workflow<S> started) {
        Actor caller = Actor.of(requireNonNullElse(initiator, "schedule"));
        // A wrong input is refused now, and not at the first slot.
        S unused = EngineRules.initialState(started, inputOrEmpty(), caller);
        return ScheduleSpec.of(
                name,
                Timetables.of(cron, every, alignedTo, zone),
                started,
                slot -> EngineRules.initialState(started, inputOrEmpty(), caller));
    }

    private Json inputOrEmpty() {
        // Jackson binds an absent Json as Json.NULL.
        return input == null || input.equals(Json.NULL) ? Json.parse("{}") : input;
    }
}
