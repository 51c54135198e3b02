package dev.fermata.internal.background;

/** A part of an instance that has threads of its own. */
public interface Service {
    void start();

    /** Returns when its threads have stopped, or have been given up on. Safe without a start. */
    default void stop() {}
}
