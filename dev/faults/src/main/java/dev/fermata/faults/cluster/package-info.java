/** The processes under test, and the connections to them. */
@NullMarked
package dev.fermata.faults.cluster;

import org.jspecify.annotations.NullMarked;
