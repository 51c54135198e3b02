package dev.fermata.internal.api.view;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Voting;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Presents a row as a {@link Suspension}, without copying it. */
public record SuspensionView(SuspensionRow row) implements Suspension {
    @Override
    public UUID id() {
        return row.id();
    }

    @Override
    public UUID executionId() {
        return row.executionId();
    }

    @Override
    public Optional<String> initiator() {
        return Optional.ofNullable(row.initiator());
    }

    @Override
    public String workflow() {
        return row.workflow();
    }

    @Override
    public String node() {
        return row.node();
    }

    @Override
    public String title() {
        // The title was made before the edit, and may quote an old value.
        return row.isPending() && row.terms().originalPayload() != null ? row.title() + " (edited since)" : row.title();
    }

    @Override
    public Json payload() {
        return Json.parse(row.payload());
    }

    @Override
    public Json originalPayload() {
        return Json.parse(requireNonNullElse(row.terms().originalPayload(), row.payload()));
    }

    @Override
    public String payloadDigest() {
        return row.digest();
    }

    @Override
    public SuspensionStatus status() {
        return row.state().status();
    }

    @Override
    public int level() {
        return row.level();
    }

    @Override
    public Optional<Assignees> ask() {
        return Optional.ofNullable(row.terms().ask());
    }

    @Override
    public Optional<Voting> voting() {
        return row.levelVoters().map(levelVoters -> new VotingView(row, levelVoters));
    }

    @Override
    public Optional<String> signal() {
        return Optional.ofNullable(row.signal());
    }

    @Override
    public Instant createdAt() {
        return row.createdAt();
    }

    @Override
    public Instant expiresAt() {
        return row.expiresAt();
    }

    @Override
    public Optional<Instant> closedAt() {
        return Optional.ofNullable(row.state().closedAt());
    }

    @Override
    public TimeoutBehavior timeoutBehavior() {
        return row.behavior();
    }

    @Override
    public Optional<UUID> successorId() {
        return Optional.ofNullable(row.state().successorId());
    }

    @Override
    public List<Decision> decisions() {
        return row.state().decisions();
    }

    @Override
    public Optional<String> sweepError() {
        return Optional.ofNullable(row.state().sweepError());
    }

    @Override
    public String toString() {
        return "suspension " + id() + " at " + Text.quote(node()) + ", " + EnumNames.of(status());
    }
}
