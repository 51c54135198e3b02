package dev.fermata.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.admission.Attachments;
import dev.fermata.internal.admission.RecordCheck;
import dev.fermata.internal.admission.Starts;
import dev.fermata.internal.definition.Definition;
import dev.fermata.internal.definition.Initiators;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.transition.Motion;
import dev.fermata.internal.transition.Stimulus;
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
public record BindingWriter<T>(
        QueueSource source,
        MessageReader<T> reader,
        @Nullable Function<? super T, String> key) implements BindingSpec<T> {
    /** What a message asks for, once it has been read. */
    private interface Deed<T, D> {
        D of(T body, Message message, Action.Lookup lookup);
    }

    public static BindingSpec<String> of(QueueSource source) {
        return new BindingWriter<>(requireNonNull(source, "source"), Message::text, null);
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
            throw new InvalidInputException("keyedBy must come after read, since the key is taken from what was read.");
        }
        return new BindingWriter<>(source, requireNonNull(newReader, "reader"), null);
    }

    @Override
    public BindingSpec<T> keyedBy(Function<? super T, String> newKey) {
        return new BindingWriter<>(source, reader, requireNonNull(newKey, "key"));
    }

    @Override
    public <S> Binding start(Workflow<S> workflow, Function<? super T, S> toState) {
        requireNonNull(toState, "toState");
        Initiators.requireNotNeeded(
                workflow,
                "The binding of " + source.name(),
                "Name one as the third argument of start, or under \"initiator\" in a configuration file.");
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
        Action.Planner<Stimulus> planner = (message, lookup) -> {
            T body = reader.read(message);
            String businessKey = keyOf(body);
            StartRequest request = toRequest.apply(body);
            // The execution's own key drops the duplicates, also of starts that did not come by this queue.
            return new Action.Intent<>(
                    Starts.of(
                            message.tenant(),
                            businessKey == null ? request : request.withKey(businessKey),
                            lookup.registry()),
                    null);
        };
        return Bound.of(source, new Action.Stimulate(planner, List.of(Definition.of(workflow))), key != null);
    }

    @Override
    public Binding decideAs(Function<? super T, Actor> actor, Function<? super T, DecisionRequest> decision) {
        requireNonNull(actor, "actor");
        requireNonNull(decision, "decision");
        return stimulate((body, message, lookup) -> {
            DecisionRequest request = decision.apply(body);
            Actor sender = requireNonNull(actor.apply(body), "The binding named no actor");
            return new Stimulus.Act(
                    message.tenant(),
                    request.suspensionId(),
                    lookup.party(message.tenant(), sender),
                    new Motion.Decide(request, checked(request, sender, message.tenant(), lookup)));
        });
    }

    @Override
    public Binding signal(
            Workflow<?> workflow, Function<? super T, String> executionKey, Function<? super T, SignalRequest> signal) {
        requireNonNull(workflow, "workflow");
        requireNonNull(executionKey, "executionKey");
        requireNonNull(signal, "signal");
        return stimulate((body, message, lookup) -> new SignalPlan(message.tenant(), lookup)
                .toExisting(workflow.name(), executionKey.apply(body), signal.apply(body)));
    }

    @Override
    public Binding signalOrStart(Function<? super T, StartRequest> start, Function<? super T, SignalRequest> signal) {
        requireNonNull(start, "start");
        requireNonNull(signal, "signal");
        return stimulate((body, message, lookup) ->
                new SignalPlan(message.tenant(), lookup).toExistingOrNew(start.apply(body), signal.apply(body)));
    }

    @Override
    public Binding handle(MessageHandler<? super T> handler) {
        requireNonNull(handler, "handler");
        Action.Planner<Action.Call> planner = planner((body, message, lookup) -> () -> handler.handle(body, message));
        return Bound.of(source, new Action.Handle(planner), key != null);
    }

    /** Wrong answers or edits throw, which parks the message with the reason. */
    private static Motion.@Nullable Checked checked(
            DecisionRequest request, Actor sender, String tenant, Action.Lookup lookup) {
        if (request.verdict() != Verdict.APPROVED) {
            return null;
        }
        RecordCheck records = new RecordCheck(tenant, lookup.registry(), lookup.queries());
        return lookup.queries()
                .suspension(tenant, request.suspensionId())
                .flatMap(suspension -> Attachments.check(suspension, request, sender.id(), records))
                .orElse(null);
    }

    private Binding stimulate(Deed<T, Stimulus> stimulus) {
        return Bound.of(source, new Action.Stimulate(planner(stimulus), List.of()), key != null);
    }

    private <D> Action.Planner<D> planner(Deed<T, D> deed) {
        return (message, lookup) -> {
            T body = reader.read(message);
            return new Action.Intent<>(deed.of(body, message, lookup), keyOf(body));
        };
    }

    private @Nullable String keyOf(T body) {
        return key == null ? null : Checks.key("The business key", key.apply(body));
    }
}
