package dev.fermata.server.internal.oidc;

/**
 * The user-info endpoint's claims about a token's subject.
 *
 * @param failed whether the call failed in a way that a retry may mend
 */
record UserInfo(Claims claims, boolean failed) {
    /** The provider has no such endpoint, or it rejects the token. */
    static final UserInfo NONE = new UserInfo(Claims.NONE, false);

    static final UserInfo FAILED = new UserInfo(Claims.NONE, true);
}
