/** Draws a workflow version, with the path that an execution took through it. */
@NullMarked
package dev.fermata.server.internal.web.graph;

import org.jspecify.annotations.NullMarked;
