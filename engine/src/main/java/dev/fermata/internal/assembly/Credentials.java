package dev.fermata.internal.assembly;

import dev.fermata.Fermata;
import dev.fermata.internal.store.TokenStore;

/** What the server needs of a node to check who is calling. */
public final class Credentials {
    private Credentials() {}

    public static TokenStore tokensOf(Fermata fermata) {
        return Engine.of(fermata).tokens();
    }
}
