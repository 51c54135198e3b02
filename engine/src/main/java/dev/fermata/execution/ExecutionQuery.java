package dev.fermata.execution;

import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Actor;
import dev.fermata.internal.text.Checks;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which executions to list. Every condition must hold. Immutable. */
public final class ExecutionQuery {
    // A new filter also goes into the store's query, and into the server's ExecutionRoutes and executions.yaml.
    private final @Nullable String workflow;
    private final @Nullable ExecutionStatus status;
    private final @Nullable String key;
    private final @Nullable Actor reader;
    private final @Nullable UUID parentId;

    private ExecutionQuery(
            @Nullable String workflow,
            @Nullable ExecutionStatus status,
            @Nullable String key,
            @Nullable Actor reader,
            @Nullable UUID parentId) {
        this.workflow = workflow;
        this.status = status;
        this.key = key;
        this.reader = reader;
        this.parentId = parentId;
    }

    /** Every execution of the tenant, children included. */
    public static ExecutionQuery all() {
        return new ExecutionQuery(null, null, null, null, null);
    }

    public ExecutionQuery withWorkflow(String workflow) {
        return new ExecutionQuery(Checks.key("workflow", workflow), status, key, reader, parentId);
    }

    public ExecutionQuery withStatus(ExecutionStatus status) {
        return new ExecutionQuery(workflow, requireNonNull(status, "status"), key, reader, parentId);
    }

    public ExecutionQuery withKey(String key) {
        return new ExecutionQuery(workflow, status, Checks.key("key", key), reader, parentId);
    }

    /** Only the children of this execution. */
    public ExecutionQuery withParentId(UUID parentId) {
        return new ExecutionQuery(workflow, status, key, reader, requireNonNull(parentId, "parentId"));
    }

    /** Only those that are {@linkplain Execution#isVisibleTo visible} to the reader. */
    public ExecutionQuery withReader(Actor reader) {
        return new ExecutionQuery(workflow, status, key, requireNonNull(reader, "reader"), parentId);
    }

    public Optional<String> workflow() {
        return Optional.ofNullable(workflow);
    }

    public Optional<ExecutionStatus> status() {
        return Optional.ofNullable(status);
    }

    public Optional<String> key() {
        return Optional.ofNullable(key);
    }

    public Optional<Actor> reader() {
        return Optional.ofNullable(reader);
    }

    public Optional<UUID> parentId() {
        return Optional.ofNullable(parentId);
    }
}
