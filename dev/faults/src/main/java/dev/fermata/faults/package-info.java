/** The command: it runs the load and the faults against a cluster, has the result checked, and reports. */
@NullMarked
package dev.fermata.faults;

import org.jspecify.annotations.NullMarked;
