package dev.fermata.internal.execution.worker;

import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.DefinitionId;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * Reserves memory for steps that make a small state large. A claim knows only the state before the step, so this
 * estimates from what the step's recent attempts on this instance added.
 */
@Singleton
final class StateGrowth {
    private static final int BUDGET =
            (int) Math.min(Integer.MAX_VALUE, Math.max(Limits.JSON_BYTES, Limits.LARGE_BYTES_BUDGET / 2));

    /** An estimate rises at once, and falls by this fraction with each attempt that adds less. */
    private static final int DECAY = 8;

    record Step(DefinitionId definition, String node) {}

    /** Only for steps that add a lot, so that the others cost one lookup in a map that is usually empty. */
    private final Map<Step, Integer> estimates = new ConcurrentHashMap<>();

    private final Semaphore free = new Semaphore(BUDGET, true);

    @Inject
    StateGrowth() {}

    /** Waits until the memory is free, and returns the amount to {@link #release}. */
    int reserve(Step step) throws InterruptedException {
        int bytes = estimates.getOrDefault(step, 0);
        if (bytes > 0) {
            free.acquire(bytes);
        }
        return bytes;
    }

    void release(int bytes) {
        if (bytes > 0) {
            free.release(bytes);
        }
    }

    void observe(Step step, int added) {
        if (added > Limits.SMALL_BYTES || estimates.containsKey(step)) {
            estimates.compute(step, (same, before) -> {
                int estimate = Math.max(added, before == null ? 0 : before - before / DECAY);
                return estimate > Limits.SMALL_BYTES ? Integer.valueOf(Math.min(estimate, BUDGET)) : null;
            });
        }
    }
}
