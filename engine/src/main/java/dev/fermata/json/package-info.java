/** JSON values that keep their text and numbers exactly. */
@NullMarked
package dev.fermata.json;

import org.jspecify.annotations.NullMarked;
