package dev.fermata.cli.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSender;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sends a message with each kind of cloud identity. The SDKs read variables and the home directory, so each case has a
 * JVM of its own. It names one provider, has every endpoint on loopback, and can resolve no host name.
 */
class CloudIdentitySlowTest {
    private static final String PASSWORD = "for-this-test";
    private static final String ROLE = "arn:aws:iam::123456789012:role/fermata";

    @TempDir
    static Path keys;

    @TempDir
    Path home;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private HttpServer plain;
    private HttpsServer secure;
    private String http;
    private String https;

    /** Takes the queue's URL, the kind of identity, and a profile or a client id. */
    public static final class Sender {
        private Sender() {}

        public static void main(String[] args) {
            try (QueueSender sender = destination(args).open()) {
                sender.send(OutgoingMessage.of("body"));
                System.out.println("It is sent.");
            } catch (RuntimeException e) {
                System.out.println(Throwables.getStackTraceAsString(e));
            }
            System.exit(0);
        }

        private static QueueDestination destination(String[] args) {
            return switch (args[1]) {
                case "profile" -> sqs(args[0], args[2], false);
                case "webIdentity" -> sqs(args[0], null, true);
                default ->
                    new AzureConfig(
                                    null,
                                    null,
                                    args[0],
                                    AzureConfig.Identity.valueOf(args[1]),
                                    args[2],
                                    null,
                                    null,
                                    null,
                                    null)
                            .queue()
                            .destination();
            };
        }

        private static QueueDestination sqs(String url, String profile, boolean webIdentity) {
            return new SqsConfig(
                            url,
                            "eu-west-1",
                            null,
                            null,
                            null,
                            null,
                            null,
                            profile,
                            webIdentity,
                            null,
                            null,
                            null,
                            List.of())
                    .queue()
                    .destination();
        }
    }

    @BeforeAll
    static void makeCertificate() throws Exception {
        List<String> keytool = new ArrayList<>(List.of(program("keytool"), "-genkeypair", "-keyalg", "EC"));
        keytool.addAll(List.of("-dname", "CN=Cloud", "-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD));
        keytool.addAll(List.of("-keystore", keys.resolve("cloud.p12").toString()));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    }

    @BeforeEach
    void startTheCloud() throws Exception {
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(
                KeyStore.getInstance(keys.resolve("cloud.p12").toFile(), PASSWORD.toCharArray()),
                PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0);
        plain = HttpServer.create(loopback, 0);
        secure = HttpsServer.create(loopback, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        for (HttpServer server : List.of(plain, secure)) {
            server.createContext("/", this::answer);
            server.start();
        }
        http = "http://127.0.0.1:" + plain.getAddress().getPort();
        https = "https://127.0.0.1:" + secure.getAddress().getPort();
        variables.put("HOME", home.toString());
        variables.put("AWS_REGION", "eu-west-1");
        variables.put("AWS_EC2_METADATA_DISABLED", "true");
        variables.put("AZURE_AUTHORITY_HOST", https);
        List.of(
                        "AWS_ENDPOINT_URL_STS",
                        "AWS_ENDPOINT_URL_SSO",
                        "AWS_ENDPOINT_URL_SSO_OIDC",
                        "AWS_EC2_METADATA_SERVICE_ENDPOINT",
                        "AZURE_POD_IDENTITY_AUTHORITY_HOST")
                .forEach(name -> variables.put(name, http));
    }

    @AfterEach
    void stopTheCloud() {
        plain.stop(0);
        secure.stop(0);
    }

    @Test
    void aServiceAccountsTokenIsExchangedForARole() throws Exception {
        variables.put("AWS_ROLE_ARN", ROLE);
        variables.put("AWS_WEB_IDENTITY_TOKEN_FILE", write("token", "pod-token"));

        assertThat(sendToSqs("webIdentity", "")).contains("It is sent.");

        assertRequests("WebIdentityToken=pod-token", "Credential=ROLE-KEY/");
    }

    @Test
    void aRefusedServiceAccountSendsNothing() throws Exception {
        variables.put("AWS_ROLE_ARN", ROLE);
        variables.put("AWS_WEB_IDENTITY_TOKEN_FILE", write("token", "revoked"));

        assertThat(sendToSqs("webIdentity", "")).contains("QueueSetupException", "gave no credentials");

        assertRequests("WebIdentityToken=revoked");
    }

    @Test
    void aProfileAssumesARole() throws Exception {
        write(".aws/config", """
                [profile base]
                aws_access_key_id = BASE-KEY
                aws_secret_access_key = secret
                [profile queues]
                source_profile = base
                role_arn = %s
                """.formatted(ROLE));

        assertThat(sendToSqs("profile", "queues")).contains("It is sent.");

        assertRequests("Credential=BASE-KEY/", "Credential=ROLE-KEY/");
    }

    @Test
    @SuppressWarnings("deprecation") // AWS names the cache's files by SHA-1.
    void aSingleSignOnSessionIsRefreshedAndUsed() throws Exception {
        write(".aws/config", """
                [profile queues]
                sso_session = work
                sso_account_id = 123456789012
                sso_role_name = fermata
                [sso-session work]
                sso_region = eu-west-1
                sso_start_url = %s/start
                """.formatted(http));
        write(".aws/sso/cache/" + Hashing.sha1().hashString("work", UTF_8) + ".json", """
                {"accessToken": "old", "expiresAt": "2020-01-01T00:00:00Z", "refreshToken": "refresh-me", "region": "eu-west-1",
                 "clientId": "id", "clientSecret": "secret", "registrationExpiresAt": "2999-01-01T00:00:00Z",
                 "startUrl": "%s/start"}""".formatted(http));

        assertThat(sendToSqs("profile", "queues")).as("%s", requests).contains("It is sent.");

        assertRequests("refresh-me", "[fresh-token]", "Credential=SSO-KEY/");
    }

    @Test
    void aManagedIdentityGetsATokenForStorage() throws Exception {
        variables.put("IDENTITY_ENDPOINT", http + "/msi/token");
        variables.put("IDENTITY_HEADER", "header-secret");

        assertThat(send(https + "/local/jobs", "MANAGED", "client-1")).contains("It is sent.");

        assertRequests("client_id=client-1", "Bearer fresh-token");
        assertThat(requests.get(0)).contains("storage.azure.com", "header-secret");
    }

    @Test
    void aWorkloadIdentityExchangesItsTokenForOneForStorage() throws Exception {
        assertThat(send(https + "/local/jobs", "WORKLOAD", "client-1")).contains("needs the variables AZURE_TENANT_ID");
        variables.put("AZURE_TENANT_ID", "contoso");
        variables.put("AZURE_FEDERATED_TOKEN_FILE", write("token", "pod-token"));

        assertThat(send(https + "/local/jobs", "WORKLOAD", "client-1")).contains("It is sent.");

        assertRequests("client_assertion=pod-token", "Bearer fresh-token");
        assertThat(requests.get(0)).contains("/contoso/oauth2/v2.0/token", "client_id=client-1", "storage.azure.com");
    }

    private void assertRequests(String... parts) {
        assertThat(requests)
                .zipSatisfy(
                        List.of(parts), (request, part) -> assertThat(request).contains(part));
    }

    private String sendToSqs(String kind, String profile) throws Exception {
        return send(http + "/123456789012/jobs", kind, profile);
    }

    private String send(String... arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of(program("java"), "-XX:TieredStopAtLevel=1", "-Duser.home=" + home));
        command.add("-Djdk.net.hosts.file=" + write("hosts", "127.0.0.1 localhost"));
        command.add("-Djavax.net.ssl.trustStore=" + keys.resolve("cloud.p12"));
        command.add("-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Sender.class.getName()));
        command.addAll(List.of(arguments));
        Path output = home.resolve("output");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        Process sender = builder.start();
        try {
            assertThat(sender.waitFor(90, TimeUnit.SECONDS)).isTrue();
        } finally {
            sender.destroyForcibly();
        }
        return Files.readString(output);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add(
                exchange.getRequestURI() + " " + exchange.getRequestHeaders().entrySet() + " " + body);
        Instant expiry = Instant.now().plusSeconds(3_600);
        if (body.contains("=revoked")) {
            reply(exchange, 403, "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>");
        } else if (body.startsWith("Action=AssumeRole")) {
            reply(exchange, 200, """
                    <%1$sResponse><%1$sResult><Credentials><AccessKeyId>ROLE-KEY</AccessKeyId>
                    <SecretAccessKey>secret</SecretAccessKey><SessionToken>session</SessionToken><Expiration>%2$s</Expiration>
                    </Credentials><AssumedRoleUser><Arn>%3$s</Arn></AssumedRoleUser></%1$sResult></%1$sResponse>""".formatted(body.substring("Action=".length(), body.indexOf('&')), expiry, ROLE));
        } else if (path.equals("/federation/credentials")) {
            reply(exchange, 200, """
                    {"roleCredentials": {"accessKeyId": "SSO-KEY", "secretAccessKey": "secret", "sessionToken": "session",
                     "expiration": %d}}""".formatted(expiry.toEpochMilli()));
        } else if (path.equals("/token")) {
            reply(exchange, 200, "{\"accessToken\": \"fresh-token\", \"expiresIn\": 3600}");
        } else if (path.endsWith("/token")) {
            reply(exchange, 200, """
                    {"access_token": "fresh-token", "token_type": "Bearer", "expires_on": "%d"}""".formatted(expiry.getEpochSecond()));
        } else if (path.endsWith("/messages")) {
            exchange.getResponseHeaders().set("Content-Type", "application/xml");
            reply(
                    exchange,
                    201,
                    "<QueueMessagesList><QueueMessage><MessageId>1</MessageId></QueueMessage></QueueMessagesList>");
        } else {
            // The SDK checks this digest of "body".
            reply(exchange, 200, "{\"MessageId\": \"1\", \"MD5OfMessageBody\": \"841a2d689ad86bd1611447453c22c6fc\"}");
        }
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private String write(String name, String content) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content).toString();
    }

    private static String program(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
