package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.fermata.error.UnavailableException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.server.fixture.Response;
import dev.fermata.server.fixture.TestProvider;
import java.net.URI;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenIdConnectTest extends ApiTest {
    private static final String API = "fermata-api";

    /** Stands for a proxy, whose part the test plays. Nothing is sent to it. */
    private static final String PUBLIC_URL = "https://approvals.invalid";

    private static TestProvider provider;
    private static FermataServer node;

    private final CookieClient browser = new CookieClient(node.uri());

    @BeforeAll
    static void startProvider() {
        provider = new TestProvider();
        node = start(settings(provider));
    }

    @AfterAll
    static void stopProvider() {
        node.close();
        provider.close();
    }

    @BeforeEach
    void signInAsMia() {
        provider.signsIn(claims -> claims.claim("org", tenant));
        provider.servesUserInfo(401, Map.of());
    }

    @Test
    void claimsBecomeUserGroupsRolesAndTenant() {
        Authenticator jwts = settings(provider).connect(URI.create(PUBLIC_URL));

        assertThat(jwts.authenticate(provider.sign(valid().claim("groups", List.of("finance", "hr"))
                        .claim("realm", Map.of("roles", List.of("ops"))))))
                .contains(Caller.of(
                        tenant, Actor.of("mia").withGroups("finance", "hr").withRole(Role.ADMIN)));
        assertThat(jwts.authenticate(provider.sign(
                        valid().claim("groups", "finance").claim("realm", Map.of("roles", List.of("admin"))))))
                .contains(Caller.of(tenant, Actor.of("mia").withGroups("finance")));
    }

    @Test
    void aBearerTokenDecidesWhatItsHolderIsAsked() {
        String suspension = suspensionOf(requestApproval());

        bearer(node, provider.sign(valid().subject("manager").claim("org", "another")))
                .post(suspension + "/approve")
                .expect(404);
        bearer(node, provider.sign(valid().subject("manager")))
                .post(suspension + "/approve")
                .expect(200);
    }

    @Test
    void aBearerTokenWithAnyFlawIsRefused() throws JOSEException {
        SignedJWT symmetric = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), valid().build());
        symmetric.sign(new MACSigner(new byte[32]));
        Map<String, String> flawed = new HashMap<>(Map.of(
                "expired",
                        provider.sign(
                                valid().expirationTime(Date.from(Instant.now().minusSeconds(120)))),
                "no expiry", provider.sign(valid().expirationTime(null)),
                "null expiry", provider.sign(valid().expirationTime(null).serializeNullClaims(true)),
                "not yet valid",
                        provider.sign(
                                valid().notBeforeTime(Date.from(Instant.now().plusSeconds(600)))),
                "other issuer", provider.sign(valid().issuer(provider.issuer() + "/other")),
                "other audience", provider.sign(valid().audience(TestProvider.CLIENT)),
                "no audience", provider.sign(valid().audience((String) null)),
                "no user", provider.sign(valid().subject(null)),
                "no tenant", provider.sign(valid().claim("org", null)),
                "two tenants", provider.sign(valid().claim("org", List.of(tenant, "another")))));
        flawed.putAll(Map.of(
                "other key", TestProvider.sign(valid(), TestProvider.newKey("first")),
                "unsigned", new PlainJWT(valid().build()).serialize(),
                "symmetric", symmetric.serialize(),
                "no JWT", "a.b.c"));

        bearer(node, provider.sign(valid())).get("/executions").expect(200);
        flawed.forEach((flaw, token) -> assertThat(
                        bearer(node, token).get("/executions").status())
                .as(flaw)
                .isEqualTo(401));
    }

    @Test
    void anIdTokenIsNoBearerTokenEvenWithTheSameAudience() {
        Authenticator jwts = settings(provider).withClient(API, null).connect(URI.create(PUBLIC_URL));

        assertThat(jwts.authenticate(provider.sign(valid().claim("nonce", "n"))))
                .isEmpty();
        assertThat(jwts.authenticate(provider.sign(valid().claim("at_hash", "h"))))
                .isEmpty();
        assertThat(jwts.authenticate(provider.sign(valid().claim("nonce", "n").claim("scope", "openid"))))
                .isPresent();
    }

    @Test
    void aNewKeyIsFetchedAndUnknownOnesStayRefused() {
        try (TestProvider own = new TestProvider();
                FermataServer fresh = start(settings(own))) {
            bearer(fresh, own.sign(own.claims(API).claim("org", tenant)))
                    .get("/executions")
                    .expect(200);

            own.rotateKey();

            bearer(fresh, own.sign(own.claims(API).claim("org", tenant)))
                    .get("/executions")
                    .expect(200);
            String unknown = TestProvider.sign(own.claims(API).claim("org", tenant), TestProvider.newKey("unknown"));
            IntStream.range(0, 3)
                    .forEach(
                            attempt -> bearer(fresh, unknown).get("/executions").expect(401));
        }
    }

    @Test
    void whileTheProviderIsAwayOnlyItsTokensWait() {
        try (TestProvider own = new TestProvider();
                FermataServer fresh = start(settings(own))) {
            own.goDown();
            String apiToken = ApiTokens.of(server.fermata())
                    .create(Caller.of(tenant, Actor.of("mia")), "test")
                    .secret();

            bearer(fresh, own.sign(own.claims(API))).get("/executions").expect(503);
            new CookieClient(fresh.uri()).get("/sign-in/oidc").expect(503);
            bearer(fresh, apiToken).get("/executions").expect(200);
            bearer(fresh, "wrong").get("/executions").expect(401);
        }
    }

    @Test
    void aProviderThatNamesNoKeysIsNotAskedAgainForEveryRequest() {
        try (TestProvider own = new TestProvider();
                FermataServer fresh = start(settings(own))) {
            own.stopNamingKeys();

            for (int i = 0; i < 10; i++) {
                new CookieClient(fresh.uri()).get("/sign-in/oidc").expect(503);
            }

            assertThat(own.answers()).isBetween(1, 9);
        }
    }

    @Test
    void aBrowserSignsInAndGoesOnToWhereItWanted() {
        assertThat(browser.get("/sign-in").body()).contains("/sign-in/oidc?next=");

        Response back = browser.get(atProvider(browser));

        assertThat(back.header("Location")).hasValue("/inbox?q=1");
        assertThat(browser.get("/inbox").expect(200).body()).contains("mia");
    }

    @ParameterizedTest
    @CsvSource({"CLIENT_SECRET_POST, " + TestProvider.SECRET, "NONE,"})
    void aClientMayPostItsSecretOrHaveNone(TestProvider.ClientAuthentication authentication, String secret) {
        try (TestProvider own = new TestProvider(authentication);
                FermataServer right = start(settings(own).withClient(TestProvider.CLIENT, secret));
                FermataServer wrong = start(settings(own).withClient(TestProvider.CLIENT, "wrong"))) {
            own.signsIn(claims -> claims.claim("org", tenant));
            CookieClient who = new CookieClient(right.uri());
            who.get(atProvider(own, who));
            assertThat(who.get("/inbox").expect(200).body()).contains("mia");

            CookieClient refused = new CookieClient(wrong.uri());
            assertRefused(refused, atProvider(own, refused), "invalid_client");
        }
    }

    @Test
    void aCallbackWorksOnceAndOnlyInTheBrowserThatBegan() {
        String callback = atProvider(browser);
        CookieClient other = new CookieClient(node.uri());
        assertThat(other.get(callback).header("Location")).hasValue("/sign-in");
        other.get("/inbox").expect(303);
        atProvider(other);
        assertRefused(other, callback, "another browser");

        assertThat(browser.get(callback).header("Location")).hasValue("/inbox?q=1");
        assertThat(browser.get(callback).header("Location")).hasValue("/sign-in");
    }

    @Test
    void aCodeFromAnotherAttemptFailsItsProof() {
        String foreignCode = atProvider(new CookieClient(node.uri())).replaceFirst("&state=.*", "");

        assertRefused(browser, atProvider(browser).replaceFirst(".*(?=&state=)", foreignCode), "invalid_grant");
    }

    @Test
    void anIdTokenForAnotherSignInOrClientIsRefused() {
        provider.signsIn(claims -> claims.claim("org", tenant).claim("nonce", "other"));
        assertRefused(browser, atProvider(browser), "another sign-in");

        provider.signsIn(claims -> claims.claim("org", tenant)
                .audience(List.of(TestProvider.CLIENT, "other"))
                .claim("azp", "other"));
        assertRefused(browser, atProvider(browser), "another sign-in");

        provider.signsIn(claims -> claims.claim("org", tenant).audience(API));
        assertRefused(browser, atProvider(browser), "was refused");
    }

    @Test
    void theProvidersRefusalIsShown() {
        assertRefused(browser, atProvider(browser).replaceFirst("code=[^&]*", "error=access_denied"), "access_denied");
    }

    @Test
    void anUnverifiedAddressIsNoUser() {
        Authenticator jwts = settings(provider).withUserClaim("email").connect(URI.create(PUBLIC_URL));
        JWTClaimsSet.Builder claims = valid().claim("email", "mia@example.com");

        assertThat(jwts.authenticate(provider.sign(claims))
                        .orElseThrow()
                        .actor()
                        .id())
                .isEqualTo("mia@example.com");
        assertThat(jwts.authenticate(provider.sign(claims.claim("email_verified", false))))
                .isEmpty();
    }

    @Test
    void groupsThatATokenLacksComeFromUserInfoWhichIsAskedOnce() {
        Authenticator jwts = settings(provider).connect(URI.create(PUBLIC_URL));
        provider.servesUserInfo(200, Map.of("sub", "mia", "groups", List.of("audit")));
        String lacking = provider.sign(valid());
        Actor auditor = Actor.of("mia").withGroups("audit");

        assertThat(actor(jwts, valid().claim("groups", List.of()))).isEqualTo(Actor.of("mia"));
        assertThat(jwts.authenticate(lacking)).contains(Caller.of(tenant, auditor));
        assertThat(jwts.authenticate(lacking)).contains(Caller.of(tenant, auditor));
        assertThat(provider.userInfoCalls()).containsExactly("Bearer " + lacking);
        assertThat(actor(jwts, valid().claim("hasgroups", true))).isEqualTo(auditor);
        assertThat(actor(jwts, valid().claim("_claim_names", Map.of("groups", "src1"))))
                .isEqualTo(auditor);
        // Okta's access tokens have the login as their subject.
        assertThat(actor(jwts, valid().subject("login").claim("uid", "mia")).groups())
                .containsExactly("audit");
    }

    @Test
    void groupsStayUnknownUnlessUserInfoListsThemForThisPerson() {
        Authenticator jwts = settings(provider).connect(URI.create(PUBLIC_URL));
        List<String> none = List.of();
        List<Map.Entry<Integer, Map<String, ?>>> answers = List.of(
                Map.entry(401, Map.of("sub", "mia", "groups", none)),
                Map.entry(503, Map.of("sub", "mia", "groups", none)),
                Map.entry(200, Map.of("sub", "mia")),
                Map.entry(200, Map.of("groups", none)),
                Map.entry(200, Map.of("sub", "ben", "groups", none)),
                Map.entry(200, Map.of("sub", "mia", "groups", none, "hasgroups", true)),
                Map.entry(200, Map.of("sub", "mia", "groups", none, "picture", "x".repeat(1 << 20))));

        for (int i = 0; i < answers.size(); i++) {
            provider.servesUserInfo(answers.get(i).getKey(), answers.get(i).getValue());
            String token = provider.sign(valid().jwtID("token-" + i));

            assertThat(List.of(jwts.authenticate(token), jwts.authenticate(token)))
                    .as("answer %d", i)
                    .containsOnly(Optional.of(Caller.of(tenant, Actor.of("mia").withUnknownGroups())));
            assertThat(provider.userInfoCalls()).hasSize(1);
        }
    }

    @Test
    void anOperatorMaySayThatNoClaimMeansNoGroupsButNotOfGroupsThatWereLeftOut() {
        Authenticator jwts = settings(provider).assumingNoGroups().connect(URI.create(PUBLIC_URL));

        assertThat(actor(jwts, valid())).isEqualTo(Actor.of("mia"));
        assertThat(provider.userInfoCalls()).isEmpty();
        assertThat(actor(jwts, valid().claim("groups", "hr")).groups()).containsExactly("hr");
        assertThat(actor(jwts, valid().claim("hasgroups", true)).hasUnknownGroups())
                .isTrue();
    }

    @Test
    void aGroupsExclusionAppliesToWhoeverMayBeInItAndSaysWhy() {
        String suspension = suspensionOf(requester.post("/approvals", """
                        {"title": "Refund", "ask": {"users": ["mia"]}, "timeout": "1h",
                         "exclude": {"groups": ["audit"]}}""").expect(201));
        String why = "did not say which groups";
        String page = suspension.replace("suspensions", "requests");
        browser.get(atProvider(browser));

        assertThat(browser.get("/inbox").body()).doesNotContain(page);
        assertThat(bearer(node, provider.sign(valid().jwtID("unknown")))
                        .post(suspension + "/approve")
                        .expect(403)
                        .text("/detail"))
                .contains(why);
        assertThat(browser.get(page).expect(200).body()).contains(why).doesNotContain("value=\"approved\"");

        provider.servesUserInfo(200, Map.of("sub", "mia", "groups", List.of("sales")));
        browser.get(atProvider(browser));
        assertThat(browser.get(page).expect(200).body()).contains("value=\"approved\"");
        assertThat(browser.get("/inbox").body()).contains(page);
        assertThat(provider.userInfoCalls()).containsExactly("Bearer " + TestProvider.ACCESS_TOKEN);
        bearer(node, provider.sign(valid().jwtID("known")))
                .post(suspension + "/approve")
                .expect(200);
    }

    @Test
    void laterUserClaimsNameMachinesAndNeverPeople() {
        Authenticator jwts = settings(provider).withUserClaims("email", "sub").connect(URI.create(PUBLIC_URL));

        assertThat(actor(jwts, valid().claim("email", "mia@example.com")).id()).isEqualTo("mia@example.com");
        for (JWTClaimsSet.Builder machine : List.of(
                valid().subject("shop"),
                valid().subject("shop").claim("client_id", "shop"),
                valid().subject("shop").claim("cid", "shop"),
                valid().subject("shop").claim("azp", "app").claim("oid", "shop"),
                valid().subject("shop").claim("azp", "app").claim("idtyp", "app"),
                valid().subject("shop").claim("azp", "app").claim("gty", "client-credentials"),
                valid().subject("shop").claim("azp", "App").claim("preferred_username", "service-account-app"))) {
            assertThat(actor(jwts, machine).id()).isEqualTo("sub:shop");
        }
        for (JWTClaimsSet.Builder person : List.of(
                valid().claim("client_id", "shop"),
                valid().claim("auth_time", 1),
                valid().claim("azp", "app").claim("oid", "mia").claim("scp", "read"),
                valid().claim("email", "sub:shop"),
                valid().claim("email", "mia@example.com").claim("email_verified", false))) {
            assertThat(jwts.authenticate(provider.sign(person)))
                    .as("%s", person.build())
                    .isEmpty();
        }
        provider.servesUserInfo(200, Map.of("sub", "mia", "email", "mia@example.com"));
        assertThat(actor(jwts, valid().jwtID("known")).id()).isEqualTo("mia@example.com");
        provider.servesUserInfo(200, Map.of("sub", "mia", "email", "ben@example.com", "email_verified", false));
        assertThat(jwts.authenticate(provider.sign(valid().jwtID("unverified"))))
                .isEmpty();
        provider.servesUserInfo(503, Map.of());
        assertThatThrownBy(() -> actor(jwts, valid().jwtID("away"))).isInstanceOf(UnavailableException.class);
    }

    @Test
    void aBrowserIsNamedByTheFirstUserClaimOnly() {
        try (FermataServer byMail = start(settings(provider).withUserClaims("email", "sub"))) {
            CookieClient who = new CookieClient(byMail.uri());
            assertRefused(who, atProvider(who), "email");

            provider.servesUserInfo(200, Map.of("sub", "mia", "email", "mia@example.com"));
            who.get(atProvider(who));

            assertThat(who.get("/inbox").expect(200).body()).contains("mia@example.com");
        }
    }

    @Test
    void unsafeOrUselessSettingsAreRefused() {
        assertThatThrownBy(() -> start(OpenIdConnect.issuedBy(URI.create(provider.issuer()))
                        .withAudience(API)
                        .withClient(TestProvider.CLIENT, null)))
                .hasMessageContaining("userClaim");
        assertThatThrownBy(() -> OpenIdConnect.issuedBy(URI.create("http://login.invalid")))
                .hasMessageContaining("https");
        assertThatThrownBy(() -> start(OpenIdConnect.issuedBy(URI.create(provider.issuer()))))
                .hasMessageContaining("audience");
        assertThatThrownBy(() -> settings(provider).connect(null)).hasMessageContaining("publicUrl");
    }

    private static OpenIdConnect settings(TestProvider at) {
        return OpenIdConnect.issuedBy(URI.create(at.issuer() + "/"))
                .withAudience(API)
                .withClient(TestProvider.CLIENT, TestProvider.SECRET)
                .withUserClaim("sub")
                .withRolesClaim("realm.roles")
                .withRole(Role.ADMIN, "ops")
                .withTenantClaim("org");
    }

    private static FermataServer start(OpenIdConnect settings) {
        return FermataServer.builder(server.fermata(), ApiTokens.of(server.fermata()))
                .port(0)
                .publicUrl(URI.create(PUBLIC_URL))
                .openIdConnect(settings)
                .start();
    }

    private static Actor actor(Authenticator jwts, JWTClaimsSet.Builder claims) {
        return jwts.authenticate(provider.sign(claims)).orElseThrow().actor();
    }

    private JWTClaimsSet.Builder valid() {
        return provider.claims(API).claim("org", tenant);
    }

    private static Client bearer(FermataServer at, String token) {
        return Client.of(at.uri()).withHeader("Authorization", "Bearer " + token);
    }

    private static String atProvider(CookieClient who) {
        return atProvider(provider, who);
    }

    /** Begins a sign-in, and returns the path to which the provider sends the browser back. */
    private static String atProvider(TestProvider at, CookieClient who) {
        String authorize = who.get("/sign-in/oidc?next=%2Finbox%3Fq%3D1")
                .expect(303)
                .header("Location")
                .orElseThrow();
        assertThat(authorize).startsWith(at.issuer() + "/authorize?realm=test&");
        String callback = new CookieClient(URI.create(at.issuer()))
                .get(authorize)
                .expect(302)
                .header("Location")
                .orElseThrow();
        assertThat(callback).startsWith(PUBLIC_URL + "/sign-in/oidc/callback?");
        return callback.substring(PUBLIC_URL.length());
    }

    private static void assertRefused(CookieClient who, String callback, String reason) {
        assertThat(who.get(callback).header("Location")).hasValue("/sign-in?next=%2Finbox%3Fq%3D1");
        assertThat(who.get("/sign-in").body()).contains(reason);
        who.get("/inbox").expect(303);
    }
}
