package dev.fermata.signal;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.Checks;
import org.jspecify.annotations.Nullable;

/**
 * The name and the payload type of a signal. Immutable.
 *
 * @param <T> the payload, usually a record
 */
public final class Signal<T> {
    private final String name;
    private final Class<T> type;
    private final @Nullable Assignees senders;

    private Signal(String name, Class<T> type, @Nullable Assignees senders) {
        this.name = name;
        this.type = type;
        this.senders = senders;
    }

    /** A signal that your own code may send. From outside, only an admin may. */
    public static <T> Signal<T> of(String name, Class<T> type) {
        return new Signal<>(
                Checks.name(text("definition.subject.signalName"), name), requireNonNull(type, "type"), null);
    }

    /** A copy that these users and groups may also send {@linkplain SignalRequest#fromInput from outside}. */
    public Signal<T> withSenders(Assignees people) {
        return new Signal<>(name, type, requireNonNull(people, "people"));
    }

    public String name() {
        return name;
    }

    public Class<T> type() {
        return type;
    }

    /** Whether the caller may send it from outside. Having started the execution is not enough. */
    public boolean admits(Actor caller) {
        return caller.hasRole(Role.ADMIN) || (senders != null && senders.includes(caller));
    }

    @Override
    public String toString() {
        return name;
    }
}
