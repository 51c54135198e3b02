/** Bindings as immutable data: what each message of a queue asks for. No threads and no storage. */
@NullMarked
package dev.fermata.internal.queue.binding;

import org.jspecify.annotations.NullMarked;
