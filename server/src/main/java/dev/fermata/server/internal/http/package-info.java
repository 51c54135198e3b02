/** What all routes share: authentication, reading requests, writing replies and problems. */
@NullMarked
package dev.fermata.server.internal.http;

import org.jspecify.annotations.NullMarked;
