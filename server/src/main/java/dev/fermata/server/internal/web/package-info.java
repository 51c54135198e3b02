/** The pages that the server has for people. Their templates are in {@code src/main/jte}. */
@NullMarked
package dev.fermata.server.internal.web;

import org.jspecify.annotations.NullMarked;
