/** What all pages share: routing, sessions, forms, rendering and the defences against cross-site requests. */
@NullMarked
package dev.fermata.server.internal.web.page;

import org.jspecify.annotations.NullMarked;
