/** Starting, reading and operating executions. */
@NullMarked
package dev.fermata.execution;

import org.jspecify.annotations.NullMarked;
