/** Wires an instance, starts its parts and stops them in order. */
@NullMarked
package dev.fermata.internal.instance.assembly;

import org.jspecify.annotations.NullMarked;
