package dev.fermata.internal.execution.worker;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Distinguishes a transactional step that lost its connection by chance from one that loses it every time. */
@Singleton
final class LostConnections {
    private static final int MAX_STEPS = 100_000;

    private final Storage storage;

    /** By idempotency key. Each instance counts for itself, which still bounds the total. */
    private final Cache<String, Integer> losses =
            CacheBuilder.newBuilder().maximumSize(MAX_STEPS).build();

    @Inject
    LostConnections(Storage storage) {
        this.storage = storage;
    }

    /** Whether the step may run again without using up an attempt. In an outage it always may. */
    boolean isFreeRetry(AttemptContext attempt) {
        try {
            storage.ping();
        } catch (UnavailableException outage) {
            return true;
        }
        return losses.asMap().merge(attempt.idempotencyKey(), 1, Integer::sum) <= Limits.FREE_LOST_CONNECTIONS;
    }

    static FermataException failure(StepRunner.ConnectionLostException lost) {
        return new FermataException(
                "The step keeps losing its connection, though the database answers: " + Text.describe(lost.reason()),
                lost.reason());
    }
}
