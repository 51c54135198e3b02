/** The reads behind the API, and its tokens. */
@NullMarked
package dev.fermata.postgres.internal.api;

import org.jspecify.annotations.NullMarked;
