/** Checks on names, text and times at the door, and the limits that they enforce. */
@NullMarked
package dev.fermata.internal.text;

import org.jspecify.annotations.NullMarked;
