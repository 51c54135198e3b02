/** The ports to the tables that add-ons read and write themselves. The persistence module implements them. */
@NullMarked
package dev.fermata.internal.addon.store;

import org.jspecify.annotations.NullMarked;
