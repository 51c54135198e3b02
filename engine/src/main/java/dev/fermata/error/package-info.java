/** The exceptions that Fermata throws. Expected races are not among them; those come back as values. */
@NullMarked
package dev.fermata.error;

import org.jspecify.annotations.NullMarked;
