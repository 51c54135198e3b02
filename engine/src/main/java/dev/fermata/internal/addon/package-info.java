/**
 * The one way into the engine for add-ons, such as the server, the metrics, the test kit and the command, where the
 * public API is not enough. Start at {@link dev.fermata.internal.addon.Instance}.
 *
 * <p>Besides this package and those below it, an add-on may use only the records of {@code internal.event.data},
 * {@code internal.text}, {@code internal.json}, and {@code Threads} and {@code JobHealth} in
 * {@code internal.background}. An architecture test holds that. If an add-on needs more, add a method here that answers
 * its question, and do not hand out rows or rules.
 */
@NullMarked
package dev.fermata.internal.addon;

import org.jspecify.annotations.NullMarked;
