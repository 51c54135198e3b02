/** Keeps an execution's spans in one trace, across waits and instances. */
@NullMarked
package dev.fermata.internal.instance.trace;

import org.jspecify.annotations.NullMarked;
