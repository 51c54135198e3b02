/** The types that both the engine and add-ons use. They depend on nothing else in the engine but its utilities. */
@NullMarked
package dev.fermata.internal.addon.shared;

import org.jspecify.annotations.NullMarked;
