package dev.fermata.execution;

/** The result of an idempotent start. */
public interface Started<T> {
    /** What this call started, or what an earlier call with the same key and input did. */
    T value();

    /** False if an earlier call started it. */
    boolean isNew();
}
