package dev.fermata.queue;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.workflow.Workflow;
import java.util.function.Function;

/**
 * Builds a {@link Binding}: how to read a queue's messages, and then what to do with them. Immutable.
 *
 * <p>The functions run outside any transaction, on several threads, and perhaps more than once for a message. Only a
 * {@link MessageHandler} may be slow. If one of the others throws {@link InvalidInputException} or {@link
 * IllegalArgumentException}, the message is parked at once.
 *
 * @param <T> what a message is read as
 */
public interface BindingSpec<T> {
    /** Reads each message as JSON. A value of the wrong type, or a field that the type lacks, parks the message. */
    <B> BindingSpec<B> read(Class<B> type);

    /** Like {@link #read(Class)}, but ignores the fields that the type lacks. For formats that others may add to. */
    <B> BindingSpec<B> readKnownFields(Class<B> type);

    /** Reads each message with your own code. */
    <B> BindingSpec<B> read(MessageReader<B> reader);

    /**
     * Gives each message a business key of up to 255 bytes. A later message with the same key is not acted on. Call it
     * after {@code read}. It catches what the queue's id cannot: a producer that sends twice.
     */
    BindingSpec<T> keyedBy(Function<? super T, String> key);

    /**
     * Starts one execution for each message. The business key, if there is one, is the execution's key. A message that
     * has the key of an execution with a different initial state is parked.
     *
     * @throws InvalidInputException if the workflow or one of its children excludes the initiator, since there is none
     */
    <S> Binding start(Workflow<S> workflow, Function<? super T, S> toState);

    /**
     * Like {@link #start(Workflow, Function)}, and names each execution's initiator, who may read and cancel it. If
     * that comes from the message, whoever can send to the queue chooses whom an approval excludes.
     */
    <S> Binding start(Workflow<S> workflow, Function<? super T, S> toState, Function<? super T, Actor> initiator);

    /** Starts executions whose initial state is the message itself. Whoever can send to the queue sets every field. */
    default Binding start(Workflow<T> workflow) {
        return start(workflow, body -> body);
    }

    /** Decides a suspension as this actor, under the usual rules. A decision that does not count is parked. */
    default Binding decideAs(Actor actor, Function<? super T, DecisionRequest> decision) {
        requireNonNull(actor, "actor");
        return decideAs(body -> actor, decision);
    }

    /** Decides as an actor that depends on the message. Whoever can send to the queue can then be any such actor. */
    Binding decideAs(Function<? super T, Actor> actor, Function<? super T, DecisionRequest> decision);

    /**
     * Signals the execution of the workflow that has the key. If there is none yet, the message is retried and then
     * parked. It is parked at once if the execution has ended.
     */
    Binding signal(
            Workflow<?> workflow, Function<? super T, String> executionKey, Function<? super T, SignalRequest> signal);

    /** Signals the execution that has the start's key, or starts it with the signal buffered. */
    Binding signalOrStart(Function<? super T, StartRequest> start, Function<? super T, SignalRequest> signal);

    /** Runs your own code for each message, at least once and for as long as it takes. */
    Binding handle(MessageHandler<? super T> handler);
}
