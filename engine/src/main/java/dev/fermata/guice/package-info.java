/** Fermata in an application that uses Guice. */
@NullMarked
package dev.fermata.guice;

import org.jspecify.annotations.NullMarked;
