/** Queues on this machine: ElasticMQ for SQS, and Azurite for Azure. They listen on loopback and keep nothing. */
@NullMarked
package dev.fermata.emulators;

import org.jspecify.annotations.NullMarked;
