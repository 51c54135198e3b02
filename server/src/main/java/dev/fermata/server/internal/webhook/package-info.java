/** Posts events to other systems. */
@NullMarked
package dev.fermata.server.internal.webhook;

import org.jspecify.annotations.NullMarked;
