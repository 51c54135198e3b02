/** The routes, one class for each subject, and the bodies that they read. {@code wire} has their replies. */
@NullMarked
package dev.fermata.server.internal.api;

import org.jspecify.annotations.NullMarked;
