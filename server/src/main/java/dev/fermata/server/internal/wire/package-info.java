/** The JSON that the HTTP API answers with. */
@NullMarked
package dev.fermata.server.internal.wire;

import org.jspecify.annotations.NullMarked;
