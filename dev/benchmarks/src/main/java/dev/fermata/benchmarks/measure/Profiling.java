package dev.fermata.benchmarks.measure;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to record beside the figures.
 *
 * @param flightRecording where to write one, or null for none
 */
public record Profiling(@Nullable Path flightRecording, boolean statements) {
    public static final Profiling NONE = new Profiling(null, false);
}
