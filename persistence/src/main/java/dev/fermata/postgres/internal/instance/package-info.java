/** What instances share: their uptime, their backlogs and their notifications. */
@NullMarked
package dev.fermata.postgres.internal.instance;

import org.jspecify.annotations.NullMarked;
