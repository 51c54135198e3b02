/** The subcommands that call a server's HTTP API. */
@NullMarked
package dev.fermata.cli.internal.client;

import org.jspecify.annotations.NullMarked;
