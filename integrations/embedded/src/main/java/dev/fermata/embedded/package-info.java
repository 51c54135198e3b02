/** A real PostgreSQL that needs no installation, for the demo, tests and first steps. */
@NullMarked
package dev.fermata.embedded;

import org.jspecify.annotations.NullMarked;
