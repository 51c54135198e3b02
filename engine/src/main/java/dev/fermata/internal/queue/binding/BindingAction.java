package dev.fermata.internal.queue.binding;

import dev.fermata.identity.Actor;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.approval.directory.DirectoryLookup;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.store.QueryStore;
import dev.fermata.internal.store.SubstitutionStore;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.queue.Message;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a binding does with a message. */
public sealed interface BindingAction {
    <R> R match(Function<Submit, R> ifSubmit, Function<Handle, R> ifHandle);

    /** The workflows that it is known to start, which must be registered on this instance. */
    default List<Definition<?>> workflows() {
        return List.of();
    }

    /**
     * What one payload asks for.
     *
     * @param key the deduplication key, if the tracking table should drop duplicates
     */
    record Intent<T>(T operation, @Nullable String key) {}

    /** What a planner may consult. */
    record Lookup(
            WorkflowRegistry registry, QueryStore queries, DirectoryLookup directory, SubstitutionStore substitutions) {
        ActingUser actingUser(String tenant, Actor actor) {
            return directory.withRepresentations(tenant, directory.actingUser(tenant, actor), substitutions);
        }
    }

    /** Runs the user's functions on a payload, and changes nothing. */
    @FunctionalInterface
    interface Planner<T> {
        Intent<T> plan(Message message, Lookup lookup) throws Exception;
    }

    /** The user's handler with its arguments. */
    @FunctionalInterface
    interface Call {
        void run() throws Exception;
    }

    /** Changes executions, in the transaction that marks the message done. */
    record Submit(Planner<Command> planner, List<Definition<?>> workflows) implements BindingAction {
        @Override
        public <R> R match(Function<Submit, R> ifSubmit, Function<Handle, R> ifHandle) {
            return ifSubmit.apply(this);
        }
    }

    /** Runs the user's code, and marks the message done afterwards. */
    record Handle(Planner<Call> planner) implements BindingAction {
        @Override
        public <R> R match(Function<Submit, R> ifSubmit, Function<Handle, R> ifHandle) {
            return ifHandle.apply(this);
        }
    }
}
