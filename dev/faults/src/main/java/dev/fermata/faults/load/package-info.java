/** The clients and the producers of messages. */
@NullMarked
package dev.fermata.faults.load;

import org.jspecify.annotations.NullMarked;
