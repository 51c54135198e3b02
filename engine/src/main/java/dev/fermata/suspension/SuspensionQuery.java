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

    private SuspensionQuery(@Nullable SuspensionStatus status, @Nullable UUID executionId, @Nullable Actor reader) {
        this.status = status;
        this.executionId = executionId;
        this.reader = reader;
    }

    public static SuspensionQuery all() {
        return new SuspensionQuery(null, null, null);
    }

    public static SuspensionQuery pending() {
        return all().withStatus(SuspensionStatus.PENDING);
    }

    public SuspensionQuery withStatus(SuspensionStatus status) {
        return new SuspensionQuery(requireNonNull(status, "status"), executionId, reader);
    }

    public SuspensionQuery withExecutionId(UUID executionId) {
        return new SuspensionQuery(status, requireNonNull(executionId, "executionId"), reader);
    }

    /** Only those that the reader {@linkplain Suspensions#find(UUID, Actor) may see}, other than as a substitute. */
    public SuspensionQuery withReader(Actor reader) {
        return new SuspensionQuery(status, executionId, requireNonNull(reader, "reader"));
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
