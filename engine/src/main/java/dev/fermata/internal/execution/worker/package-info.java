/** Runs users' code under leases: claims, heartbeats, attempts and the hand-back at shutdown. */
@NullMarked
package dev.fermata.internal.execution.worker;

import org.jspecify.annotations.NullMarked;
