package dev.fermata.signal;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.json.StoredValue;
import dev.fermata.internal.text.Checks;
import dev.fermata.json.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One signal to send. Immutable. */
public final class SignalRequest {
    private final String name;
    private final Json payload;
    private final @Nullable String key;
    private final @Nullable Actor caller;

    private SignalRequest(String name, Json payload, @Nullable String key, @Nullable Actor caller) {
        this.name = name;
        this.payload = payload;
        this.key = key;
        this.caller = caller;
    }

    /**
     * A signal from your own code. The execution's workflow must wait for one of this name somewhere, and be able to
     * read the payload.
     *
     * @throws InvalidInputException if the payload would not survive a round trip through JSON; the message names the
     *     field
     */
    public static <T> SignalRequest of(Signal<T> signal, T payload) {
        StoredValue<T> stored = StoredValue.of(
                text("definition.subject.signalPayload"), requireNonNull(payload, "payload"), signal.type());
        return new SignalRequest(signal.name(), Json.parse(stored.json()), null, null);
    }

    /**
     * A signal from outside. The execution's workflow must wait for one of this name somewhere, the signal must
     * {@linkplain Signal#admits admit} the caller, and the payload must fit its type exactly.
     */
    public static SignalRequest fromInput(String name, Json payload, Actor caller) {
        return new SignalRequest(
                requireNonNull(name, "name"),
                requireNonNull(payload, "payload"),
                null,
                requireNonNull(caller, "caller"));
    }

    /**
     * Makes sending idempotent: an execution takes only the first signal that has this name and this key, whatever the
     * payloads.
     *
     * @throws InvalidInputException if the key is empty or longer than 255 bytes
     */
    public SignalRequest withKey(String key) {
        return new SignalRequest(name, payload, Checks.key("key", key), caller);
    }

    public String name() {
        return name;
    }

    public Json payload() {
        return payload;
    }

    public Optional<String> key() {
        return Optional.ofNullable(key);
    }

    /** Who sends a signal {@linkplain #fromInput from outside}. */
    public Optional<Actor> caller() {
        return Optional.ofNullable(caller);
    }
}
