package dev.fermata.internal.execution.transition;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.event.data.EventData.SignalConsumed;
import dev.fermata.internal.event.data.EventData.SignalReceived;
import dev.fermata.internal.workflow.definition.SignalWaits;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.json.Json;
import dev.fermata.suspension.SuspensionStatus;
import org.jspecify.annotations.Nullable;

/** Signals are matched to waits under the execution's lock, so it does not matter which of the two comes first. */
final class SignalRules {
    private SignalRules() {}

    static Reply receive(ExecutionDraft draft, Command.Signal signal) {
        if (!draft.origin.tenant().equals(signal.tenant())) {
            return Reply.NOT_FOUND;
        } else if (draft.signals.has(signal.name(), signal.key())) {
            return Reply.REPEATED;
        }
        SuspensionRules.expireIfOverdue(draft);
        if (draft.status().hasEnded() || draft.cleanup().closing() != null) {
            return Reply.TOO_LATE;
        }
        SuspensionRow pending = draft.pendingSuspension();
        boolean awaited = pending != null && signal.name().equals(pending.signal());
        if (hasPassed(draft, signal.waits())) {
            return Reply.REFUSED;
        } else if (!awaited && draft.signals.isFull()) {
            return Reply.FULL;
        }

        draft.record(new SignalReceived(signal.name()), signal.actor());
        SignalRow row = new SignalRow(draft.lastSeq(), signal.name(), signal.key(), signal.payload(), false);
        draft.signals.add(row);
        draft.addEffect(new Effect.StoreSignal(row));
        if (pending != null && awaited) {
            draft.put(pending.closed(SuspensionStatus.SIGNALLED, draft.now, null));
            consume(draft, draft.signals.take(signal.name()).orElseThrow(), pending, pending.readPolicy());
        }
        return Reply.APPLIED;
    }

    static void await(ExecutionDraft draft, NodeOutcome.AwaitSignal wait) {
        draft.signals
                .take(wait.signal())
                .ifPresentOrElse(
                        early -> consume(draft, early, null, wait.policy()),
                        () -> SuspensionRules.openForSignal(draft, wait));
    }

    /**
     * Whether the execution has passed every wait for the signal. This is not known while a confirmation may lead back
     * to an earlier stage, or while the result of an approval or of children may still change the path.
     */
    private static boolean hasPassed(ExecutionDraft draft, SignalWaits waits) {
        return waits.version().equals(draft.origin.definition())
                && waits.past().contains(draft.node())
                && draft.cleanup().confirmations() == null
                && draft.waitResultNode()
                        .map(node ->
                                waits.waits().contains(node) || waits.past().contains(node))
                        .orElse(true);
    }

    private static void consume(
            ExecutionDraft draft, SignalRow signal, @Nullable SuspensionRow wait, SuspensionDefinition.Policy policy) {
        draft.addEffect(new Effect.ConsumeSignal(signal.seq()));
        SignalConsumed event = new SignalConsumed(signal.name(), signal.seq());
        if (wait == null) {
            draft.record(event);
        } else {
            draft.record(event, wait, null);
        }
        draft.followWith(
                Json.parse(requireNonNull(signal.payload())), policy.paths().approved());
    }
}
