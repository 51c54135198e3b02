package dev.fermata.internal.execution.admission;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.Approvals;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.background.LargeValueLimiter;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.instance.trace.Traceparents;
import dev.fermata.internal.json.InputDigest;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.InputAccess;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import io.opentelemetry.api.trace.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns requests into the commands that start executions. All user code has run by the time it returns. */
public final class StartCommands {
    private static final DefinitionId APPROVAL = new DefinitionId(Approvals.WORKFLOW, 1);
    private static final String APPROVAL_NODE = "approval";
    private static final SuspensionDefinition.Paths APPROVAL_PATHS =
            new SuspensionDefinition.Paths(new Exit.End("approved"), new Exit.End("rejected"), null, null, false);

    private record ApprovalState(String title) {}

    /** The fields that decide whether a keyed request repeats an earlier one. */
    private record ApprovalInput(
            String title,
            Json payload,
            List<Level> levels,
            TimeoutBehavior onTimeout,
            ApprovalRules rules,
            Optional<Expiry> correction) {}

    private StartCommands() {}

    public static Command.Start of(String tenant, StartRequest request, WorkflowRegistry registry) {
        Actor initiator = request.initiator().orElse(null);
        String input = request.input().toString();
        Definition<?> definition;
        String state;
        Supplier<InputDigest> digest;
        if (request.definition().isPresent()) {
            definition = Definition.of(request.definition().get());
            registry.requireRegistered(definition);
            state = input;
            digest = () -> InputDigest.ofState(definition.readState(input));
        } else {
            definition = registry.newest(request.workflow());
            state = admit(definition, request.input(), requireNonNull(initiator));
            digest = () -> InputDigest.ofInput(
                    input, requireNonNull(definition.inputAccess()).read(request.input()));
        }
        InputDigest keyed = request.key().isPresent() ? digest.get() : null;
        Origin origin = origin(tenant, definition.id(), request.key(), keyed, initiator);
        return new Command.Start(origin, initiator, definition.graph().start(), state, null, null, keyed);
    }

    /**
     * The built-in approval suspends as it starts and ends as it is decided, so it never needs a worker. The caller
     * must still resolve its voters with {@code ApprovalOpener}.
     */
    public static Command.Start of(String tenant, ApprovalRequest request) {
        Actor initiator = request.initiator().orElse(null);
        Expiry correction = request.correctionTime().orElse(null);
        if (correction != null && initiator == null) {
            throw new InvalidInputException(text("admission.returnNeedsInitiator"));
        }
        ApprovalInput input = new ApprovalInput(
                request.title(),
                request.payload(),
                request.levels(),
                request.timeoutBehavior(),
                request.rules(),
                request.correctionTime());
        InputDigest keyed = request.key().isPresent() ? InputDigest.ofOwn(input) : null;
        Origin origin = origin(tenant, APPROVAL, request.key(), keyed, initiator);
        SuspensionDefinition.Policy policy = new SuspensionDefinition.Policy(
                request.levels(), request.timeoutBehavior(), APPROVAL_PATHS, request.rules(), correction);
        return new Command.Start(
                origin,
                initiator,
                APPROVAL_NODE,
                JsonBinding.write(new ApprovalState(request.title())),
                new SuspensionDefinition(request.title(), request.payload().toString(), policy),
                null,
                keyed);
    }

    /** Whether a request's state equals one that was stored, whatever the order of their sets. */
    public static boolean hasState(StartRequest request, Json stored) {
        Function<Json, Optional<String>> digest = json -> request.definition()
                .map(workflow -> new StoredValue<>(json.toString(), workflow.stateType()).read())
                .map(state -> InputDigest.ofState(state).value());
        try {
            return request.definition().isPresent()
                    && digest.apply(request.input()).equals(digest.apply(stored));
        } catch (InvalidInputException ofAnotherClass) {
            return false;
        }
    }

    private static String admit(Definition<?> definition, Json input, Actor caller) {
        InputAccess<?, ?> inputAccess = definition.inputAccess();
        if (inputAccess == null) {
            throw new NotAllowedException(text("admission.notStartable", definition));
        }
        if (!inputAccess.admits().test(caller)) {
            throw new NotAllowedException(text("admission.mayNotStart", Text.quote(caller.id()), definition.name()));
        }
        JsonText.withinLimits(text("definition.subject.input"), input.toString());
        Object state = inputAccess.stateFor(input, caller);
        return LargeValueLimiter.convert(
                input.toString().length(),
                () -> StoredValue.of(text("json.subject.state"), state, definition.stateType())
                        .json());
    }

    private static Origin origin(
            String tenant,
            DefinitionId definition,
            Optional<String> key,
            @Nullable InputDigest input,
            @Nullable Actor initiator) {
        Origin origin = Origin.of(
                Ids.next(),
                tenant,
                definition,
                key.orElse(null),
                input == null ? null : input.value(),
                initiator == null ? null : initiator.id());
        return Traceparents.within(Span.current(), origin);
    }
}
