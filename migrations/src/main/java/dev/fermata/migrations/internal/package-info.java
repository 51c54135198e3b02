/** Applies the schema's Flyway scripts. */
@NullMarked
package dev.fermata.migrations.internal;

import org.jspecify.annotations.NullMarked;
