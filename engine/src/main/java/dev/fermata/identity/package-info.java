/** Who acts, and who is asked. */
@NullMarked
package dev.fermata.identity;

import org.jspecify.annotations.NullMarked;
