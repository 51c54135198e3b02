/**
 * The state machine: a snapshot, commands and a time give a change. No I/O, clock or user code.
 *
 * <p>{@link Transition} is the entry point. Each {@link Command}, {@link SuspensionAction}, {@link NodeOutcome} and
 * {@link Notice} names its rule, which is a method of one of the {@code Rules} classes and changes an
 * {@link ExecutionDraft}.
 */
@NullMarked
package dev.fermata.internal.execution.transition;

import org.jspecify.annotations.NullMarked;
