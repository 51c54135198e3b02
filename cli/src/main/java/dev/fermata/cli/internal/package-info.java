/** The {@code fermata} command, and those of its subcommands that work on the database. */
@NullMarked
package dev.fermata.cli.internal;

import org.jspecify.annotations.NullMarked;
