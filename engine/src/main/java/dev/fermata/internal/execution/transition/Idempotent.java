package dev.fermata.internal.execution.transition;

/** Marks a command or an action whose rule recognises a repeat, so it can be sent again after a lost commit reply. */
interface Idempotent {}
