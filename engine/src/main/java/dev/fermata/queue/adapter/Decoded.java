package dev.fermata.queue.adapter;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The content of a raw body: some payloads, nothing to act on, or something unreadable. Immutable. */
public final class Decoded {
    private final List<Payload> payloads;
    private final @Nullable String refusal;

    private Decoded(List<Payload> payloads, @Nullable String refusal) {
        this.payloads = List.copyOf(payloads);
        this.refusal = refusal;
    }

    /** One payload with no id of its own. */
    public static Decoded of(String body) {
        return of(List.of(Payload.of(body)));
    }

    /** Payloads that are each acted on, in this order. An S3 event has one for each of its records. */
    public static Decoded of(List<Payload> payloads) {
        return new Decoded(payloads, null);
    }

    /** A well-formed message that asks for nothing, such as S3's test event. It is done at once. */
    public static Decoded ignored() {
        return of(List.of());
    }

    /**
     * A message that is not in the expected encoding or envelope. It is parked at once, since a retry would not help.
     *
     * @param reason names what was expected, and quotes nothing from the body
     */
    public static Decoded refused(String reason) {
        return new Decoded(List.of(), requireNonNull(reason, "reason"));
    }

    /** Empty if the message is ignored or refused. */
    public List<Payload> payloads() {
        return payloads;
    }

    /** Why the message cannot be read. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public String toString() {
        return refusal == null ? payloads.size() + " payloads" : "refused: " + refusal;
    }
}
