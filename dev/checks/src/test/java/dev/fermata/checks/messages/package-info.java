/** Checks that the texts for people and the code that uses them fit together. */
@NullMarked
package dev.fermata.checks.messages;

import org.jspecify.annotations.NullMarked;
