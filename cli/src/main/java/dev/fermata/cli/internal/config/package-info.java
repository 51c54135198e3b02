/** Reads the YAML file and the environment, and sets up an engine and a server from them. */
@NullMarked
package dev.fermata.cli.internal.config;

import org.jspecify.annotations.NullMarked;
