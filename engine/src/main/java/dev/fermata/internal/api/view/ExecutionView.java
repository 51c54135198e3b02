package dev.fermata.internal.api.view;

import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.execution.Progress;
import dev.fermata.internal.execution.transition.ChildGroup;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.FailureCodes;
import dev.fermata.internal.execution.transition.Lineage;
import dev.fermata.internal.execution.transition.PendingCleanup;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** Presents a row as an {@link Execution}, without copying it. */
public record ExecutionView(ExecutionRow row) implements Execution {
    @Override
    public UUID id() {
        return row.id();
    }

    @Override
    public String tenant() {
        return row.origin().tenant();
    }

    @Override
    public String workflow() {
        return row.origin().definition().workflow();
    }

    @Override
    public int version() {
        return row.origin().definition().version();
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(row.origin().key());
    }

    @Override
    public Optional<String> initiator() {
        return Optional.ofNullable(row.origin().initiator());
    }

    @Override
    public Optional<Instant> slot() {
        return Optional.ofNullable(row.origin().slot());
    }

    @Override
    public ExecutionStatus status() {
        return row.status();
    }

    @Override
    public String node() {
        return row.node();
    }

    @Override
    public Json state() {
        return Json.parse(row.state());
    }

    @Override
    public Optional<String> outcome() {
        return Optional.ofNullable(row.outcome());
    }

    @Override
    public Optional<Failure> error() {
        return Optional.ofNullable(row.error());
    }

    @Override
    public Optional<UUID> suspensionId() {
        return Optional.ofNullable(row.suspensionId());
    }

    @Override
    public Optional<UUID> parentId() {
        return Optional.ofNullable(row.origin().lineage()).map(Lineage::parentId);
    }

    @Override
    public Optional<Progress> progress() {
        return row.cleanup().latestChildGroup().map(ChildGroup::progress);
    }

    @Override
    public Optional<ExecutionStatus> unwindingTo() {
        return Optional.ofNullable(row.cleanup().closing()).map(PendingCleanup.Closing::status);
    }

    @Override
    public Optional<String> stalledUndoKey() {
        Failure error = row.error();
        return status() == ExecutionStatus.STALLED
                        && error != null
                        && !error.code().equals(FailureCodes.STEP_STUCK)
                ? row.cleanup().currentUndo().map(PendingCleanup.Undo::stepKey)
                : Optional.empty();
    }

    @Override
    public Instant createdAt() {
        return row.createdAt();
    }

    @Override
    public Optional<Instant> endedAt() {
        return Optional.ofNullable(row.endedAt());
    }

    @Override
    public String toString() {
        return "execution " + id() + " of " + row.origin().definition() + ", " + EnumNames.of(status()) + " at "
                + Text.quote(node());
    }
}
