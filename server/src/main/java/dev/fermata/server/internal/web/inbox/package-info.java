/** The pages of the people who ask and who decide. */
@NullMarked
package dev.fermata.server.internal.web.inbox;

import org.jspecify.annotations.NullMarked;
