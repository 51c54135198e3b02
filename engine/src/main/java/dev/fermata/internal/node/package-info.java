/** One node's settings, the workflows that it holds, and its hints to other nodes. */
@NullMarked
package dev.fermata.internal.node;

import org.jspecify.annotations.NullMarked;
