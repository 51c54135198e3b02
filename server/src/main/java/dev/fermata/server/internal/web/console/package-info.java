/** The operator's pages, all of which are for admins. */
@NullMarked
package dev.fermata.server.internal.web.console;

import org.jspecify.annotations.NullMarked;
