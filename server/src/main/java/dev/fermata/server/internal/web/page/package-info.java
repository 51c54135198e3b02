/** What all pages share: routing, sessions, forms, the layout and the guards against other sites. */
@NullMarked
package dev.fermata.server.internal.web.page;

import org.jspecify.annotations.NullMarked;
