package dev.fermata.suspension;

import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Actor;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which suspensions to list. Every condition must hold. Immutable. */
public final class SuspensionQuery {
    private final @Nullable SuspensionStatus status;
    private final @Nullable UUID executionId;
    private final @Nullable Actor reader;
    private final boolean forPeople;
    private final boolean latestFirst;

    private SuspensionQuery(
            @Nullable SuspensionStatus status,
            @Nullable UUID executionId,
            @Nullable Actor reader,
            boolean forPeople,
            boolean latestFirst) {
        this.status = status;
        this.executionId = executionId;
        this.reader = reader;
        this.forPeople = forPeople;
        this.latestFirst = latestFirst;
    }

    public static SuspensionQuery all() {
        return new SuspensionQuery(null, null, null, false, false);
    }

    public static SuspensionQuery pending() {
        return all().withStatus(SuspensionStatus.PENDING);
    }

    public SuspensionQuery withStatus(SuspensionStatus status) {
        return new SuspensionQuery(requireNonNull(status, "status"), executionId, reader, forPeople, latestFirst);
    }

    public SuspensionQuery withExecutionId(UUID executionId) {
        return new SuspensionQuery(status, requireNonNull(executionId, "executionId"), reader, forPeople, latestFirst);
    }

    /** Only those that the reader {@linkplain Suspensions#find(UUID, Actor) may see}, other than as a substitute. */
    public SuspensionQuery withReader(Actor reader) {
        return new SuspensionQuery(status, executionId, requireNonNull(reader, "reader"), forPeople, latestFirst);
    }

    /** Only those that ask people, and none that waits for a signal. */
    public SuspensionQuery forPeople() {
        return new SuspensionQuery(status, executionId, reader, true, latestFirst);
    }

    /** Lists the latest deadline first, instead of the soonest. */
    public SuspensionQuery latestFirst() {
        return new SuspensionQuery(status, executionId, reader, forPeople, true);
    }

    public boolean isForPeople() {
        return forPeople;
    }

    public boolean isLatestFirst() {
        return latestFirst;
    }

    public Optional<SuspensionStatus> status() {
        return Optional.ofNullable(status);
    }

    public Optional<UUID> executionId() {
        return Optional.ofNullable(executionId);
    }

    public Optional<Actor> reader() {
        return Optional.ofNullable(reader);
    }
}
