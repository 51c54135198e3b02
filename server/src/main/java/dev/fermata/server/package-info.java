/** Serves an engine over HTTP. Start with {@link dev.fermata.server.FermataServer}. */
@NullMarked
package dev.fermata.server;

import org.jspecify.annotations.NullMarked;
