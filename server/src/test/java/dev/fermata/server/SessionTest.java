package dev.fermata.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.identity.Actor;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.internal.web.page.Sealer;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionTest extends ApiTest {
    private static final String SECRET = "0123456789abcdef0123456789abcdef";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Map<String, Caller> CALLERS = new ConcurrentHashMap<>();

    private static FermataServer instance;

    private final String token = "token-" + tenant;

    @BeforeAll
    static void startInstance() {
        instance = builder().secret(SECRET).start();
    }

    @AfterAll
    static void stopInstance() {
        instance.close();
    }

    @BeforeEach
    void issueToken() {
        CALLERS.put(token, Caller.of(tenant, Actor.of("mia")));
    }

    @Test
    void aSessionHoldsOnEveryInstanceWithTheSecretAndOnNoOther() throws Exception {
        String cookie = signIn();

        try (FermataServer twin = builder().secret(SECRET + "\n").start();
                FermataServer stranger = builder().start()) {
            assertThat(get(twin, "/inbox", cookie).body()).contains("mia");
            assertThat(location(get(stranger, "/inbox", cookie))).isEqualTo("/sign-in?next=%2Finbox");
        }
    }

    @Test
    void aSessionEndsWithItsToken() throws Exception {
        String cookie = signIn();
        assertThat(get(instance, "/inbox", cookie).statusCode()).isEqualTo(200);

        CALLERS.remove(token);

        assertThat(location(get(instance, "/inbox", cookie))).startsWith("/sign-in");
    }

    @Test
    void aDamagedCookieIsNoSession() throws Exception {
        String cookie = signIn();

        for (String damaged :
                List.of(cookie.substring(0, cookie.length() - 4), "fermata-session=", "fermata-session=%")) {
            assertThat(location(get(instance, "/inbox", damaged))).startsWith("/sign-in");
        }
    }

    @Test
    void sealedTextOpensOnlyInTimeAndForItsPurpose() {
        Sealer sealer = Sealer.of(SECRET);
        String fresh = sealer.seal("a", "value", Instant.now().plusSeconds(3_600));

        assertThat(sealer.open("a", fresh, String.class)).hasValue("value");
        assertThat(sealer.open("b", fresh, String.class)).isEmpty();
        assertThat(sealer.open("a", sealer.seal("a", "value", Instant.EPOCH), String.class))
                .isEmpty();
    }

    @Test
    void theCookieIsSecureBehindHttps() throws Exception {
        assertThat(setCookie(post(instance, "/sign-in", "token=" + token)))
                .endsWith("; HttpOnly; SameSite=Lax")
                .doesNotContain(token);
        assertThat(setCookie(post(instance, "/sign-in", "token=" + token, "X-Forwarded-Proto", "https")))
                .endsWith("; Secure");
        assertThat(setCookie(post(
                        instance,
                        "/sign-in",
                        "token=" + token,
                        "Origin",
                        "https://" + instance.uri().getAuthority())))
                .endsWith("; Secure");
        try (FermataServer proxied = builder()
                .publicUrl(URI.create("HTTPS://Approvals.example.com:443/"))
                .start()) {
            assertThat(setCookie(
                            post(proxied, "/sign-in", "token=" + token, "Origin", "https://approvals.example.com")))
                    .startsWith("__Host-")
                    .endsWith("; HttpOnly; SameSite=Lax; Secure");
        }
    }

    @Test
    void aWrongTokenIsRefusedAndNotShown() throws Exception {
        HttpResponse<String> refused = post(instance, "/sign-in", "token=misspelt");

        assertThat(refused.statusCode()).isEqualTo(403);
        assertThat(refused.body()).contains("not valid").doesNotContain("misspelt");
        assertThat(setCookie(refused)).isEmpty();
    }

    @Test
    void signingInLeadsOnlyToThisServer() throws Exception {
        assertThat(location(post(instance, "/sign-in", "next=/substitutions&token=" + token)))
                .isEqualTo("/substitutions");
        for (String next : List.of("//example.com", "/%5Cexample.com", "/%09/example.com", "https://example.com")) {
            assertThat(location(post(instance, "/sign-in", "next=" + next + "&token=" + token)))
                    .isEqualTo("/inbox");
        }
    }

    @Test
    void aPostWithoutASessionLeadsBackToItsPageAfterSigningIn() throws Exception {
        assertThat(location(post(instance, "/requests/7", ""))).isEqualTo("/sign-in?next=%2Frequests%2F7");
        assertThat(location(post(instance, "/console/executions/7/cancel", "")))
                .isEqualTo("/sign-in?next=%2Fconsole%2Fexecutions%2F7");
        assertThat(location(post(instance, "/console/sweep", ""))).isEqualTo("/sign-in?next=%2Fconsole");
        assertThat(location(post(instance, "/sign-out", ""))).isEqualTo("/sign-in");
        assertThat(post(instance, "/sign-in", "next=/substitutions&token=wrong").body())
                .contains("name=\"next\" value=\"/substitutions\"");
    }

    @Test
    void aPostNeedsThisSiteAndTheSessionsCsrfToken() throws Exception {
        String cookie = signIn();
        Matcher field = Pattern.compile("name=\"csrf\" value=\"(.+?)\"")
                .matcher(get(instance, "/inbox", cookie).body());
        assertThat(field.find()).isTrue();
        String form = "csrf=" + field.group(1);

        assertThat(List.of(
                        post(instance, "/sign-out", "", "Cookie", cookie),
                        post(instance, "/sign-out", form, "Cookie", signIn()),
                        post(instance, "/sign-out", form, "Cookie", cookie, "Sec-Fetch-Site", "same-site"),
                        post(instance, "/sign-in", "token=" + token, "Origin", "https://example.com")))
                .allSatisfy(refused -> assertThat(refused.statusCode()).isEqualTo(403));
        assertThat(setCookie(post(instance, "/sign-out", form, "Cookie", cookie)))
                .startsWith("fermata-session=; Path=/; Max-Age=0");
    }

    @Test
    void aBrowserGetsPagesUnderAStrictPolicy() throws Exception {
        HttpResponse<String> missing = get(instance, "/nowhere", signIn());

        assertThat(location(get(instance, "/", signIn()))).isEqualTo("/inbox");
        assertThat(missing.statusCode()).isEqualTo(404);
        assertThat(missing.body()).contains("There is no such page");
        assertThat(missing.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void onlyADemoOffersItsTokens() throws Exception {
        try (FermataServer demo = builder().demoSignIn(List.of(token)).start()) {
            assertThat(get(demo, "/sign-in", "a=b").body()).contains("value=\"" + token + "\"", "mia");
        }
        assertThat(get(instance, "/sign-in", "a=b").body()).doesNotContain(token);
    }

    @Test
    void aDemoAnswersOnlyUnderALoopbackName() throws Exception {
        try (FermataServer demo =
                builder().demoSignIn(List.of(token)).demoMailbox().start()) {
            for (String line : List.of("GET /sign-in", "POST /sign-in", "GET /mailbox")) {
                assertThat(underName(demo, "demo.invalid", line))
                        .startsWith("HTTP/1.1 403")
                        .contains("only at localhost")
                        .doesNotContain(token);
            }
            for (String host : List.of("LocalHost:8080", "127.0.0.1", "[::1]:8080")) {
                assertThat(underName(demo, host, "GET /mailbox")).startsWith("HTTP/1.1 200");
            }
        }
        assertThat(underName(instance, "demo.invalid", "GET /sign-in")).startsWith("HTTP/1.1 200");
    }

    @Test
    void unsafeSettingsAreRefused() {
        assertThatThrownBy(() -> builder().secret("short")).hasMessageContaining("at least 32");
        assertThatThrownBy(() -> builder().publicUrl(URI.create("https://example.com/app")))
                .hasMessageContaining("publicUrl");
        assertThatThrownBy(() -> builder()
                        .publicUrl(URI.create("https://example.com"))
                        .demoSignIn(List.of(token))
                        .start())
                .hasMessageContaining("loopback");
    }

    private static FermataServer.Builder builder() {
        return FermataServer.builder(server.fermata(), token -> Optional.ofNullable(CALLERS.get(token)))
                .port(0);
    }

    private String signIn() throws Exception {
        return setCookie(post(instance, "/sign-in", "token=" + token)).replaceAll(";.*", "");
    }

    private static HttpResponse<String> get(FermataServer to, String path, String cookie) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(to.uri().resolve(path))
                        .headers("Cookie", cookie, "Accept", "text/html")
                        .build(),
                BodyHandlers.ofString());
    }

    private static HttpResponse<String> post(FermataServer to, String path, String form, String... headers)
            throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(to.uri().resolve(path)).POST(BodyPublishers.ofString(form));
        return HTTP.send((headers.length == 0 ? request : request.headers(headers)).build(), BodyHandlers.ofString());
    }

    /** The JDK's client does not let a caller set the Host header. */
    private static String underName(FermataServer to, String host, String line) throws Exception {
        try (Socket socket =
                new Socket(InetAddress.getByName(to.uri().getHost()), to.uri().getPort())) {
            socket.setSoTimeout((int) Client.AWAIT_TIMEOUT.toMillis());
            String request = line + " HTTP/1.1\r\nHost: " + host + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String setCookie(HttpResponse<String> response) {
        return response.headers().firstValue("Set-Cookie").orElse("");
    }

    private static String location(HttpResponse<String> response) {
        return response.headers().firstValue("Location").orElse("");
    }
}
