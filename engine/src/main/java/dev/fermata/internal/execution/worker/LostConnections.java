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

/** Tells a transactional step that was unlucky with its connection from one that loses it every time. */
@Singleton
final class LostConnections {
    private static final int STEPS_REMEMBERED = 100_000;

    private final Storage storage;

    /** By idempotency key. Each node counts for itself, which is bound enough. */
    private final Cache<String, Integer> losses =
            CacheBuilder.newBuilder().maximumSize(STEPS_REMEMBERED).build();

    @Inject
    LostConnections(Storage storage) {
        this.storage = storage;
    }

    /** Whether this loss is to use up no attempt. One in an outage never does. */
    boolean forgives(AttemptContext attempt) {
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
