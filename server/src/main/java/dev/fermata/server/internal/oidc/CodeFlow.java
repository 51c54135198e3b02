package dev.fermata.server.internal.oidc;

import static dev.fermata.error.Localizable.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.server.internal.web.page.SignInPages;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The authorization code flow with PKCE. An attempt is kept in a sealed cookie, so any instance can finish it. */
record CodeFlow(Jwts jwts, UserInfoEndpoint userInfo, Registration client, List<String> scopes, ClaimMapping claims) {
    private static final Logger LOG = LoggerFactory.getLogger(CodeFlow.class);
    private static final String START = SignInPages.PATH + "/oidc";
    private static final String CALLBACK = START + "/callback";
    private static final String COOKIE = "attempt";
    private static final Duration ATTEMPT_LIFETIME = Duration.ofMinutes(10);
    private static final int MAX_NEXT_CHARACTERS = 1_000;

    private record Attempt(String state, String nonce, String verifier, String next) {}

    private record Tokens(String id, String access) {}

    void addTo(PageRouter router) {
        router.addSignInMethod(text("oidc.signIn.label"), START);
        router.get(PageRouter.Access.OPEN, START, this::start);
        router.get(PageRouter.Access.OPEN, CALLBACK, this::finish);
    }

    private Reply start(PageCall call) {
        URI endpoint = jwts.discovery().provider().endpoint("authorization_endpoint");
        String next = call.query().typed("next");
        Attempt attempt = new Attempt(
                Sealer.randomText(),
                Sealer.randomText(),
                Sealer.randomText(),
                next.length() > MAX_NEXT_CHARACTERS ? "" : next);
        call.cookies().write(COOKIE, attempt, ATTEMPT_LIFETIME);
        byte[] challenge =
                Hashing.sha256().hashString(attempt.verifier(), UTF_8).asBytes();
        return Reply.seeOther(endpoint
                + (endpoint.getRawQuery() == null ? "?" : "&")
                + ProviderCalls.encode(Map.of(
                        "response_type", "code",
                        "client_id", client.id(),
                        "redirect_uri", redirectUri(call),
                        "scope",
                                Stream.concat(Stream.of("openid"), scopes.stream())
                                        .distinct()
                                        .collect(joining(" ")),
                        "state", attempt.state(),
                        "nonce", attempt.nonce(),
                        "code_challenge",
                                Base64.getUrlEncoder().withoutPadding().encodeToString(challenge),
                        "code_challenge_method", "S256")));
    }

    private Reply finish(PageCall call) {
        byte[] state = call.query().typed("state").getBytes(UTF_8);
        Optional<Attempt> latest = call.cookies().read(COOKIE, Attempt.class);
        String next = latest.map(Attempt::next).orElse("");
        Optional<Attempt> attempt =
                latest.filter(started -> MessageDigest.isEqual(started.state().getBytes(UTF_8), state));
        if (attempt.isEmpty()) {
            return refuse(call, next, text("oidc.signIn.expired"));
        }
        call.cookies().remove(COOKIE);
        try {
            Tokens tokens = redeem(call, attempt.get());
            JWTClaimsSet token = jwts.verify(tokens.id(), client.id());
            Object authorizedParty = requireNonNullElse(
                    token.getClaim("azp"), token.getAudience().size() == 1 ? client.id() : "");
            if (!attempt.get().nonce().equals(token.getClaim("nonce"))
                    || !client.id().equals(authorizedParty)) {
                throw new InvalidInputException(text("oidc.token.otherSignIn"));
            }
            Claims verified = new Claims(token.getClaims());
            Login login = Login.inBrowser(verified, () -> userInfo.fetch(tokens.access(), verified));
            return call.signIn(claims.callerOf(login), next);
        } catch (InvalidInputException e) {
            LOG.info("A sign-in failed. {}", e.getMessage());
            return refuse(call, next, e.localizable());
        }
    }

    /** Exchanges the authorization code for tokens. */
    private Tokens redeem(PageCall call, Attempt attempt) {
        String code = call.query()
                .text("code")
                .orElseThrow(() -> providerError(call.query().typed("error")));
        Discovery.Provider provider = jwts.discovery().provider();
        Map<String, String> form = new HashMap<>(Map.of(
                "grant_type",
                "authorization_code",
                "code",
                code,
                "redirect_uri",
                redirectUri(call),
                "code_verifier",
                attempt.verifier()));
        String secret = client.secret();
        String authorization = null;
        if (secret == null) {
            form.put("client_id", client.id());
        } else if (provider.wantsSecretInForm()) {
            form.putAll(Map.of("client_id", client.id(), "client_secret", secret));
        } else {
            String pair = URLEncoder.encode(client.id(), UTF_8) + ":" + URLEncoder.encode(secret, UTF_8);
            authorization = "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
        }
        try {
            return tokens(ProviderCalls.post(provider.endpoint("token_endpoint"), form, authorization));
        } catch (IOException e) {
            throw Discovery.unavailable(Text.describe(e));
        }
    }

    private static Tokens tokens(ProviderCalls.Response response) throws IOException {
        JsonNode body;
        try {
            body = Json.parse(response.body()).as(JsonNode.class);
        } catch (InvalidInputException mayQuoteAToken) {
            throw new IOException("Its token endpoint answered " + response.status() + " without JSON");
        }
        if (response.status() != 200 || !body.path("id_token").isTextual()) {
            throw providerError(body.path("error").asText("no ID token"));
        }
        return new Tokens(
                body.path("id_token").asText(), body.path("access_token").asText(""));
    }

    private static InvalidInputException providerError(String error) {
        return new InvalidInputException(text("oidc.providerError", Text.quote(error)));
    }

    private static Reply refuse(PageCall call, String next, Localizable reason) {
        return call.redirect(SignInPages.leadingTo(next), Banner.problem(text("oidc.signIn.failed", reason)));
    }

    private static String redirectUri(PageCall call) {
        return requireNonNull(call.site().publicUrl()) + CALLBACK;
    }
}
