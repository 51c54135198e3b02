/** Reading and writing JSON without changing a character or a digit. */
@NullMarked
package dev.fermata.internal.json;

import org.jspecify.annotations.NullMarked;
