/** Work that comes from queues and goes to them: bindings, and the tracked messages that they leave behind. */
@NullMarked
package dev.fermata.queue;

import org.jspecify.annotations.NullMarked;
