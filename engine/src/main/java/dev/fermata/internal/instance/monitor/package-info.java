/** Reports an instance's work to metrics, traces and logs. */
@NullMarked
package dev.fermata.internal.instance.monitor;

import org.jspecify.annotations.NullMarked;
