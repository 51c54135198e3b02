package dev.fermata.internal.queue.binding;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.execution.admission.RecordFunctionCheck;
import dev.fermata.internal.execution.admission.StartCommands;
import dev.fermata.internal.execution.admission.SubmissionValidator;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.SuspensionAction;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.definition.InitiatorCheck;
import dev.fermata.queue.Binding;
import dev.fermata.queue.BindingSpec;
import dev.fermata.queue.Message;
import dev.fermata.queue.MessageHandler;
import dev.fermata.queue.MessageReader;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Workflow;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link BindingSpec}. */
public record BindingBuilder<T>(
        QueueSource source,
        MessageReader<T> reader,
        @Nullable Function<? super T, String> key) implements BindingSpec<T> {
    /** What a message asks for, once it has been read. */
    private interface IntentFactory<T, R> {
        R of(T body, Message message, BindingAction.Lookup lookup);
    }

    public static BindingSpec<String> of(QueueSource source) {
        return new BindingBuilder<>(requireNonNull(source, "source"), Message::text, null);
    }

    @Override
    public <B> BindingSpec<B> read(Class<B> type) {
        requireNonNull(type, "type");
        return read(message -> JsonBinding.readInput(JsonText.compact(message.text()), type));
    }

    @Override
    public <B> BindingSpec<B> readKnownFields(Class<B> type) {
        requireNonNull(type, "type");
        return read(message -> JsonBinding.readKnownFields(JsonText.compact(message.text()), type));
    }

    @Override
    public <B> BindingSpec<B> read(MessageReader<B> newReader) {
        if (key != null) {
            throw new InvalidInputException(text("queue.keyedBeforeRead"));
        }
        return new BindingBuilder<>(source, requireNonNull(newReader, "reader"), null);
    }

    @Override
    public BindingSpec<T> keyedBy(Function<? super T, String> newKey) {
        return new BindingBuilder<>(source, reader, requireNonNull(newKey, "key"));
    }

    @Override
    public <S> Binding start(Workflow<S> workflow, Function<? super T, S> toState) {
        requireNonNull(toState, "toState");
        InitiatorCheck.forBinding(workflow, source.name());
        return starting(workflow, body -> StartRequest.of(workflow, toState.apply(body)));
    }

    @Override
    public <S> Binding start(
            Workflow<S> workflow, Function<? super T, S> toState, Function<? super T, Actor> initiator) {
        requireNonNull(toState, "toState");
        requireNonNull(initiator, "initiator");
        return starting(
                workflow,
                body -> StartRequest.of(workflow, toState.apply(body))
                        .withInitiator(requireNonNull(initiator.apply(body), "The binding named no initiator")));
    }

    private Binding starting(Workflow<?> workflow, Function<T, StartRequest> toRequest) {
        BindingAction.Planner<Command> planner = (message, lookup) -> {
            T body = reader.read(message);
            String businessKey = keyOf(body);
            StartRequest request = toRequest.apply(body);
            // The execution's key detects duplicates, including starts that did not come through this queue.
            return new BindingAction.Intent<>(
                    StartCommands.of(
                            message.tenant(),
                            businessKey == null ? request : request.withKey(businessKey),
                            lookup.registry()),
                    null);
        };
        return BindingDefinition.of(
                source, new BindingAction.Submit(planner, List.of(Definition.of(workflow))), key != null);
    }

    @Override
    public Binding decideAs(Function<? super T, Actor> actor, Function<? super T, DecisionRequest> decision) {
        requireNonNull(actor, "actor");
        requireNonNull(decision, "decision");
        return submitting((body, message, lookup) -> {
            DecisionRequest request = decision.apply(body);
            Actor sender = requireNonNull(actor.apply(body), "The binding named no actor");
            return new Command.ApplyAction(
                    message.tenant(),
                    request.suspensionId(),
                    lookup.actingUser(message.tenant(), sender),
                    new SuspensionAction.Decide(request, checked(request, sender, message.tenant(), lookup)));
        });
    }

    @Override
    public Binding signal(
            Workflow<?> workflow, Function<? super T, String> executionKey, Function<? super T, SignalRequest> signal) {
        requireNonNull(workflow, "workflow");
        requireNonNull(executionKey, "executionKey");
        requireNonNull(signal, "signal");
        return submitting((body, message, lookup) -> new SignalPlanner(message.tenant(), lookup)
                .toExisting(workflow.name(), executionKey.apply(body), signal.apply(body)));
    }

    @Override
    public Binding signalOrStart(Function<? super T, StartRequest> start, Function<? super T, SignalRequest> signal) {
        requireNonNull(start, "start");
        requireNonNull(signal, "signal");
        return submitting((body, message, lookup) ->
                new SignalPlanner(message.tenant(), lookup).toExistingOrNew(start.apply(body), signal.apply(body)));
    }

    @Override
    public Binding handle(MessageHandler<? super T> handler) {
        requireNonNull(handler, "handler");
        BindingAction.Planner<BindingAction.Call> planner =
                planner((body, message, lookup) -> () -> handler.handle(body, message));
        return BindingDefinition.of(source, new BindingAction.Handle(planner), key != null);
    }

    /** Wrong answers or edits throw, which parks the message with the reason. */
    private static SuspensionAction.@Nullable Checked checked(
            DecisionRequest request, Actor sender, String tenant, BindingAction.Lookup lookup) {
        if (request.verdict() != Verdict.APPROVED) {
            return null;
        }
        RecordFunctionCheck records = new RecordFunctionCheck(tenant, lookup.registry(), lookup.queries());
        return lookup.queries()
                .suspension(tenant, request.suspensionId())
                .flatMap(suspension -> SubmissionValidator.check(suspension, request, sender.id(), records))
                .orElse(null);
    }

    private Binding submitting(IntentFactory<T, Command> command) {
        return BindingDefinition.of(source, new BindingAction.Submit(planner(command), List.of()), key != null);
    }

    private <R> BindingAction.Planner<R> planner(IntentFactory<T, R> intentFactory) {
        return (message, lookup) -> {
            T body = reader.read(message);
            return new BindingAction.Intent<>(intentFactory.of(body, message, lookup), keyOf(body));
        };
    }

    private @Nullable String keyOf(T body) {
        return key == null ? null : Checks.key(text("queue.subject.businessKey"), key.apply(body));
    }
}
