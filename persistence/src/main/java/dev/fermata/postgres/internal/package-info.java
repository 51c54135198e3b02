/** Opens the store, and implements each of the engine's ports in a class of its own. */
@NullMarked
package dev.fermata.postgres.internal;

import org.jspecify.annotations.NullMarked;
