/** The routes, one class for each subject, and the JSON that they answer with. */
@NullMarked
package dev.fermata.server.internal.api;

import org.jspecify.annotations.NullMarked;
