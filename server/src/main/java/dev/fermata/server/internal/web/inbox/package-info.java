/** The pages for requesters and approvers. */
@NullMarked
package dev.fermata.server.internal.web.inbox;

import org.jspecify.annotations.NullMarked;
