/** One record for each type of event, with its personal data marked. Pure. */
@NullMarked
package dev.fermata.internal.event.data;

import org.jspecify.annotations.NullMarked;
