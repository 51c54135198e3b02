package dev.fermata.internal.execution.transition;

import dev.fermata.internal.text.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An execution's signals during a transition: all that are unconsumed, and any whose key a command repeats. */
final class SignalBuffer {
    private final List<SignalRow> signals;

    SignalBuffer(List<SignalRow> read) {
        signals = new ArrayList<>(read);
    }

    boolean has(String name, String key) {
        return signals.stream()
                .anyMatch(signal -> signal.name().equals(name) && signal.key().equals(key));
    }

    boolean isFull() {
        return signals.stream().filter(signal -> !signal.consumed()).count() >= Limits.INBOX;
    }

    void add(SignalRow signal) {
        signals.add(signal);
    }

    /** Consumes the earliest of this name. */
    Optional<SignalRow> take(String name) {
        for (int i = 0; i < signals.size(); i++) {
            SignalRow signal = signals.get(i);
            if (!signal.consumed() && signal.name().equals(name)) {
                signals.set(i, new SignalRow(signal.seq(), name, signal.key(), null, true));
                return Optional.of(signal);
            }
        }
        return Optional.empty();
    }

    List<SignalRow> rows() {
        return List.copyOf(signals);
    }
}
