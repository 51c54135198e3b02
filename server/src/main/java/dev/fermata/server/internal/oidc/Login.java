package dev.fermata.server.internal.oidc;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A verified token, and the user-info that goes with it, which is fetched only if it is needed. */
final class Login {
    private static final List<String> CLIENT_CLAIMS = List.of("client_id", "cid", "azp", "appid");
    private static final List<String> SIGN_IN_CLAIMS = List.of("auth_time", "amr", "sid");

    private final Claims token;
    private final boolean inBrowser;
    private final boolean isClientToken;
    private final Supplier<UserInfo> userInfo;

    private Login(Claims token, boolean inBrowser, Supplier<UserInfo> fetch) {
        this.token = token;
        this.inBrowser = inBrowser;
        this.isClientToken = !inBrowser && isClientToken(token);
        this.userInfo = isClientToken ? () -> UserInfo.NONE : Suppliers.memoize(fetch::get);
    }

    static Login inBrowser(Claims idToken, Supplier<UserInfo> userInfo) {
        return new Login(idToken, true, userInfo);
    }

    static Login byBearer(Claims accessToken, Supplier<UserInfo> userInfo) {
        return new Login(accessToken, false, userInfo);
    }

    Claims token() {
        return token;
    }

    UserInfo userInfo() {
        return userInfo.get();
    }

    /** A token that a client holds for a subject other than itself is a person's. */
    boolean isPerson() {
        return !isClientToken
                && (inBrowser
                        || CLIENT_CLAIMS.stream().anyMatch(token::has)
                        || SIGN_IN_CLAIMS.stream().anyMatch(token::has)
                        || userInfo().claims().has("sub"));
    }

    /** Whether the token comes from the client credentials grant, which each provider marks differently. */
    private static boolean isClientToken(Claims token) {
        String subject = token.textOrEmpty("sub");
        String client = token.textOrEmpty("azp").toLowerCase(Locale.ROOT);
        boolean standard = subject.isEmpty() || CLIENT_CLAIMS.stream().anyMatch(claim -> token.is(claim, subject));
        boolean entra = token.is("idtyp", "app") || (token.is("oid", subject) && !token.has("scp"));
        boolean auth0 = token.is("gty", "client-credentials") || subject.endsWith("@clients");
        boolean keycloak = token.is("preferred_username", "service-account-" + client);
        return standard || entra || auth0 || keycloak;
    }
}
