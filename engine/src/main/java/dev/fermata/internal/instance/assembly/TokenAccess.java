package dev.fermata.internal.instance.assembly;

import dev.fermata.Fermata;
import dev.fermata.internal.store.TokenStore;

/** What the server needs of a node to check who is calling. */
public final class TokenAccess {
    private TokenAccess() {}

    public static TokenStore tokensOf(Fermata fermata) {
        return Engine.of(fermata).tokens();
    }
}
