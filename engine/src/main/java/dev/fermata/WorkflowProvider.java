package dev.fermata;

import dev.fermata.workflow.Workflow;
import java.util.List;

/**
 * Provides a jar's workflows to {@code fermata serve}. Give the class a public constructor without parameters, and name
 * it in the jar's {@code META-INF/services/dev.fermata.WorkflowProvider}. Each method is called once, before the engine
 * starts.
 */
@FunctionalInterface
public interface WorkflowProvider {
    /** The workflows to register, with every old version that still has live executions. */
    List<Workflow<?>> workflows();

    /**
     * Adds what the configuration file cannot express, such as listeners or a binding with a handler. The file's
     * settings are applied afterwards. Do not start the builder.
     */
    default void configure(FermataBuilder builder) {}
}
