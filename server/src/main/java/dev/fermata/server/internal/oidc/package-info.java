/** OpenID Connect: checks a provider's tokens, and signs browsers in with it. */
@NullMarked
package dev.fermata.server.internal.oidc;

import org.jspecify.annotations.NullMarked;
