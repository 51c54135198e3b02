package dev.fermata.server.internal.oidc;

/**
 * What the user-info endpoint says of a token's subject.
 *
 * @param failed whether there was no usable answer, where a later call may get one
 */
record UserInfo(Claims claims, boolean failed) {
    /** The provider has no such endpoint, or it does not take the token. */
    static final UserInfo NONE = new UserInfo(Claims.NONE, false);

    static final UserInfo FAILED = new UserInfo(Claims.NONE, true);
}
