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
import org.jspecify.annotations.Nullable;

/** What a binding does with a message. */
public sealed interface BindingAction {
    /** The workflows that it is known to start, which the node must hold. */
    default List<Definition<?>> workflows() {
        return List.of();
    }

    /**
     * What one payload asks for.
     *
     * @param key by which the tracking table should drop its duplicates
     */
    record Intent<D>(D deed, @Nullable String key) {}

    /** What a planner may consult. */
    record Lookup(
            WorkflowRegistry registry, QueryStore queries, DirectoryLookup people, SubstitutionStore substitutes) {
        ActingUser party(String tenant, Actor actor) {
            return people.withMandates(tenant, people.party(tenant, actor), substitutes);
        }
    }

    /** Runs the user's functions on a payload, and changes nothing. */
    @FunctionalInterface
    interface Planner<D> {
        Intent<D> plan(Message message, Lookup lookup) throws Exception;
    }

    /** The user's handler with its arguments. */
    @FunctionalInterface
    interface Call {
        void run() throws Exception;
    }

    /** Changes executions, in the transaction that marks the message done. */
    record Submit(Planner<Command> planner, List<Definition<?>> workflows) implements BindingAction {}

    /** Runs the user's code, and marks the message done afterwards. */
    record Handle(Planner<Call> planner) implements BindingAction {}
}
