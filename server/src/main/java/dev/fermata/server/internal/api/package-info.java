/**
 * The routes, one class for each subject, and the bodies that they read. The JSON of their replies is declared in
 * {@code wire}.
 */
@NullMarked
package dev.fermata.server.internal.api;

import org.jspecify.annotations.NullMarked;
