/** The ports that the engine needs from its store: whole operations on lists, not one repository for each table. */
@NullMarked
package dev.fermata.internal.store;

import org.jspecify.annotations.NullMarked;
