package dev.fermata.internal.api.view;

import dev.fermata.execution.Started;

/** The one implementation of {@link Started}. */
public record StartedView<T>(T value, boolean isNew) implements Started<T> {}
