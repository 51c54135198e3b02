package dev.fermata.internal.schedule.timetable;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.json.Json;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A start request as data.
 *
 * @param isState whether the input is the state itself, rather than input from outside
 */
public record StoredStart(
        Json input, boolean isState, @Nullable Caller caller) {

    record Caller(
            String id,
            Set<String> groups,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unknownGroups,
            List<Role> roles) {

        static Caller of(Actor actor) {
            return new Caller(
                    actor.id(),
                    actor.groups(),
                    actor.hasUnknownGroups(),
                    Stream.of(Role.values()).filter(actor::hasRole).toList());
        }

        Actor toActor() {
            Actor actor = Actor.of(id).withGroups(groups);
            for (Role role : roles) {
                actor = actor.withRole(role);
            }
            return unknownGroups ? actor.withUnknownGroups() : actor;
        }
    }

    public static StoredStart of(StartRequest request) {
        return new StoredStart(
                request.input(),
                request.definition().isPresent(),
                request.initiator().map(Caller::of).orElse(null));
    }

    /** The request for this version of the workflow, which may be newer than the one that it was made for. */
    public <S> StartRequest toRequest(Workflow<S> workflow) {
        if (!isState) {
            return StartRequest.fromInput(
                    workflow.name(), input, requireNonNull(caller).toActor());
        }
        StartRequest request =
                StartRequest.of(workflow, new StoredValue<>(input.toString(), workflow.stateType()).read());
        return caller == null ? request : request.withInitiator(caller.toActor());
    }
}
