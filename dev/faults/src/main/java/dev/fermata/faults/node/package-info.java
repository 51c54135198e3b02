/** The application that each node runs. It uses only the public API, and nothing else here uses the engine. */
@NullMarked
package dev.fermata.faults.node;

import org.jspecify.annotations.NullMarked;
