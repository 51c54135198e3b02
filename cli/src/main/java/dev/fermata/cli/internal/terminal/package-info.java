/** What a command takes from its process and gives back: variables, tables, JSON and exit codes. */
@NullMarked
package dev.fermata.cli.internal.terminal;

import org.jspecify.annotations.NullMarked;
