/** What happened to an execution: its history, and what listeners receive. */
@NullMarked
package dev.fermata.event;

import org.jspecify.annotations.NullMarked;
