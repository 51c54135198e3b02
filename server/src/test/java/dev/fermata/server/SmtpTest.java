package dev.fermata.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.fermata.internal.addon.mail.MailException;
import dev.fermata.internal.addon.mail.MailException.Fault;
import dev.fermata.server.MailSettings.Security;
import dev.fermata.server.fixture.MailServer;
import dev.fermata.server.internal.mail.MailContent;
import dev.fermata.server.internal.mail.SmtpTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpTest {
    private static final MailContent CONTENT = titled("Refund");

    private static MailServer server;

    @BeforeAll
    static void start() throws Exception {
        server = new MailServer();
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void sendsWithALoginOverStartTlsOverTlsAndWithNeither() throws Exception {
        send(server.settings());
        send(overTls());
        send(server.settings().withSecurity(Security.NONE).withPort(server.plainPort()));

        assertThat(server.take()).hasSize(3).allSatisfy(mail -> {
            assertThat(mail.subject()).isEqualTo("Please decide: “Refund”");
            assertThat(mail.message().getFrom()[0]).hasToString(MailServer.FROM);
            assertThat(mail.message().getMessageID()).isEqualTo("<id@example.test>");
            assertThat(mail.message().getHeader("X-Fermata-Mail-Id")).containsExactly("id");
            assertThat(mail.message().getHeader("Auto-Submitted")).containsExactly("auto-generated");
        });
    }

    @Test
    void aWrongPasswordSendsNothingAndIsNotTold() throws Exception {
        for (MailSettings settings : List.of(server.settings(), overTls())) {
            assertThatThrownBy(() -> send(settings.withLogin(MailServer.USER, "not-the-password")))
                    .hasMessageContaining("refused the login")
                    .hasMessageNotContaining("not-the-password");
        }
        assertThat(server.take()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "550 relay not permitted",
                "550 5.1.0 <approvals@example.test>: Sender address rejected: User unknown in virtual mailbox table",
                "550-Verification failed for <approvals@example.test>\r\n550-No such user\r\n550 Sender verify failed",
                "553 5.1.8 <refused@example.test>... Domain of sender address approvals@example.test does not exist",
                "553 sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1)",
                "550 SMTP AUTH is required for message submission on port 587",
                "550 5.4.1 Recipient address rejected: Access denied",
                "550 Requested action not taken: mailbox unavailable",
                "550 Administrative prohibition",
                "450 4.1.1 User unknown"
            })
    void aReplyThatDoesNotClearlyBlameTheRecipientDropsNothing(String reply) {
        server.refuse("refused@example.test", reply);

        assertThatThrownBy(() -> server.settings().toSmtp().send("id", "refused@example.test", CONTENT))
                .satisfies(
                        e -> assertThat(faultOf(e)).isEqualTo(reply.startsWith("4") ? Fault.TEMPORARY : Fault.SETUP));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "550 5.1.1 <sender@example.test>: Recipient address rejected: User unknown in relay recipient table",
                "550-5.1.1 The email account that you tried to reach does not exist.\r\n550 5.1.1 Please try again",
                "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
                "501 5.1.3 Bad recipient address syntax",
                "550 5.2.1 This account is disabled",
                "550 No such user here",
                "550 Unknown user"
            })
    void aReplyThatBlamesTheRecipientDropsTheMail(String reply) {
        server.refuse("sender@example.test", reply);

        assertThatThrownBy(() -> server.settings().toSmtp().send("id", "sender@example.test", CONTENT))
                .satisfies(e -> assertThat(faultOf(e)).isEqualTo(Fault.RECIPIENT));
    }

    @Test
    void aRefusedSenderOrAThrottleIsTheFaultOfTheWholeServer() {
        server.refuse("throttled@example.test", "454 Throttling failure: Maximum sending rate exceeded.");
        assertThatThrownBy(() -> server.settings().toSmtp().send("id", "throttled@example.test", CONTENT))
                .satisfies(e -> assertThat(faultOf(e)).isEqualTo(Fault.SERVER));

        server.refuse("approvals@example.test", "550 5.1.1 No such user");
        try {
            assertThatThrownBy(() -> send(server.settings()))
                    .satisfies(e -> assertThat(faultOf(e)).isEqualTo(Fault.SERVER));
        } finally {
            server.accept("approvals@example.test");
        }
    }

    @Test
    void oneLoginServesUntilTheConnectionIsDroppedWornOutOrIdle() throws Exception {
        SmtpTransport smtpTransport = server.settings().toSmtp();
        server.refuse("gone@example.test", "550 5.1.1 No such user");
        server.takeLogins();

        smtpTransport.send("id", "mia@example.test", CONTENT);
        assertThatThrownBy(() -> smtpTransport.send("id", "gone@example.test", CONTENT))
                .hasMessageContaining("No such user");
        assertThat(smtpTransport.closeIdle(Duration.ofHours(1))).isTrue();
        smtpTransport.send("id", "mia@example.test", CONTENT);
        assertThat(server.takeLogins()).isOne();

        server.dropConnections();
        smtpTransport.send("id", "mia@example.test", CONTENT);
        assertThat(server.takeLogins()).isOne();

        server.limitMailsPerConnection(1);
        smtpTransport.send("id", "mia@example.test", CONTENT);
        server.limitMailsPerConnection(Integer.MAX_VALUE);
        assertThat(server.takeLogins()).isOne();

        assertThat(smtpTransport.closeIdle(Duration.ZERO)).isFalse();
        smtpTransport.send("id", "mia@example.test", CONTENT);
        assertThat(server.takeLogins()).isOne();
        assertThat(server.take()).hasSize(5);
    }

    @Test
    void anAccessTokenIsKeptUntilItIsRefusedOrOld() throws Exception {
        Queue<String> grants = new ConcurrentLinkedQueue<>(List.of(
                "{\"access_token\": \"first\", \"expires_in\": 3599}",
                "{\"access_token\": \"second\", \"expires_in\": \"0\"}",
                "{\"error\": \"invalid_client\", \"error_codes\": [7000215], \"error_description\": \"s&cret\"}",
                "<html>s&cret</html>"));
        List<String> forms = new CopyOnWriteArrayList<>();
        HttpServer provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        provider.createContext("/token", exchange -> {
            forms.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String grant = grants.remove();
            exchange.sendResponseHeaders(grant.contains("error") ? 401 : 200, 0);
            exchange.getResponseBody().write(grant.getBytes(UTF_8));
            exchange.close();
        });
        provider.start();
        try {
            URI url = URI.create("http://127.0.0.1:" + provider.getAddress().getPort() + "/token");
            MailSettings settings = server.settings()
                    .withOAuth(
                            MailServer.FROM,
                            ClientCredentials.of(url, "app", "s&cret").withScope("smtp"));
            server.acceptTokens("first");
            send(settings);
            send(settings);
            assertThat(forms).hasSize(1);
            assertThat(forms.get(0).split("&"))
                    .containsExactlyInAnyOrder(
                            "grant_type=client_credentials", "client_id=app", "client_secret=s%26cret", "scope=smtp");

            server.acceptTokens("second");
            assertThatThrownBy(() -> send(settings)).hasMessageContaining("535 5.7.3");
            send(settings);

            assertThatThrownBy(() -> send(settings))
                    .hasMessageContaining("401 invalid_client (AADSTS7000215)")
                    .hasMessageNotContaining("s&cret")
                    .satisfies(e -> assertThat(faultOf(e)).isEqualTo(Fault.SERVER));
            assertThatThrownBy(() -> send(settings))
                    .hasMessageContaining("gave no access token")
                    .hasMessageNotContaining("s&cret");
            assertThat(server.take()).hasSize(3);
        } finally {
            provider.stop(0);
        }
    }

    @Test
    void aServerWithoutStartTlsGetsNothing() throws Exception {
        assertThatThrownBy(() -> send(server.settings().withPort(server.plainPort())))
                .hasMessageContaining("STARTTLS is required");
        assertThat(server.take()).isEmpty();
    }

    @Test
    void aCertificateMustBeTrustedAndNameTheHost() throws Exception {
        for (Security security : List.of(Security.STARTTLS, Security.TLS)) {
            int port = security == Security.TLS ? server.tlsPort() : server.startTlsPort();
            MailSettings untrusted = MailSettings.smtp("127.0.0.1", MailServer.FROM);
            MailSettings otherName =
                    MailSettings.smtp("localhost", MailServer.FROM).withTrustedCertificates(server.certificate());

            assertThatThrownBy(() -> send(untrusted.withSecurity(security).withPort(port)))
                    .hasStackTraceContaining("certification path");
            assertThatThrownBy(() -> send(otherName.withSecurity(security).withPort(port)))
                    .hasStackTraceContaining("No name matching localhost");
        }
        assertThat(server.take()).isEmpty();
    }

    @Test
    void aTitleStaysTextInTheHeaderAndInHtml() throws Exception {
        String markup = "<img src=x> & =?UTF-8?B?QXBwcm92ZWQ=?= Grüße 🎉";

        server.settings()
                .toSmtp()
                .send("id", "mia@example.test", titled(markup + "\r\nBcc: eve@example.test\r\n.\r\n"));

        assertThat(server.take()).singleElement().satisfies(mail -> {
            assertThat(mail.subject()).isEqualTo("Please decide: “" + markup + " Bcc: eve@example.test . ”");
            assertThat(mail.message().getHeader("Bcc")).isNull();
            assertThat(mail.text()).contains(markup).contains("\r\n> Open the request:\r\n> <b>elsewhere</b>");
            assertThat(mail.html()).contains("&lt;img src=x&gt; &amp;").doesNotContain("<img", "<b>");
        });
    }

    @Test
    void takesTheUsualSpellingsOfAnAddressAndNothingElse() throws Exception {
        SmtpTransport smtpTransport = server.settings().toSmtp();
        for (String address : List.of(" mia@example.test\r\n", "Mia Müller <mia@example.test>", "mia@müller.test")) {
            smtpTransport.send("id", address, CONTENT);
        }
        for (String wrong : List.of(
                "mia",
                "mia@",
                "a@example.test, b@example.test",
                "all: a@example.test;",
                "mia@example.test>\r\nRCPT TO:<eve@example.test",
                "miĊa@example.test")) {
            assertThatThrownBy(() -> smtpTransport.send("id", wrong, CONTENT), wrong)
                    .satisfies(e -> assertThat(faultOf(e)).isEqualTo(Fault.ADDRESS));
        }

        assertThat(server.take())
                .extracting(MailServer.Received::to)
                .containsExactlyInAnyOrder("mia@example.test", "mia@example.test", "mia@xn--mller-kva.test");
    }

    @Test
    void wrongSettingsAreNamed(@TempDir Path folder) throws Exception {
        MailSettings remote = MailSettings.smtp("smtp.example.test", MailServer.FROM);
        Path empty = Files.createFile(folder.resolve("empty.pem"));

        assertThatThrownBy(() -> MailSettings.smtp("smtp://x", MailServer.FROM)).hasMessageContaining("host must be");
        assertThatThrownBy(() -> MailSettings.smtp("127.0.0.1", "approvals")).hasMessageContaining("from must be");
        ClientCredentials app = ClientCredentials.microsoft365("contoso.example", "app", "secret");
        assertThat(app).hasToString("client app of login.microsoftonline.com/contoso.example/oauth2/v2.0/token");
        assertThatThrownBy(() -> remote.withOAuth("approvals", app)).hasMessageContaining("mailbox's address");
        assertThatThrownBy(() -> remote.withSecurity(Security.NONE).withOAuth(MailServer.FROM, app))
                .hasMessageContaining("in the clear");
        assertThatThrownBy(() -> ClientCredentials.of(URI.create("http://login.example.test"), "app", "secret"))
                .hasMessageContaining("https://");
        assertThatThrownBy(() -> ClientCredentials.microsoft365("a/b", "app", "secret"))
                .hasMessageContaining("tenantId");
        assertThatThrownBy(() -> remote.withConnections(0)).hasMessageContaining("connections");
        assertThatThrownBy(() -> remote.withMessagesPerMinute(0)).hasMessageContaining("messagesPerMinute");
        assertThatThrownBy(() -> remote.withPort(0)).hasMessageContaining("port");
        assertThatThrownBy(() -> remote.withTrustedCertificates(empty)).hasMessageContaining("empty.pem");
        assertThatThrownBy(() -> remote.withLogin("u", "p").withSecurity(Security.NONE))
                .hasMessageContaining("in the clear");
        assertThatThrownBy(() -> remote.withSecurity(Security.NONE).withLogin("u", "p"))
                .hasMessageContaining("in the clear");
    }

    private static Fault faultOf(Throwable failure) {
        return ((MailException) failure).fault();
    }

    private static MailSettings overTls() {
        return server.settings().withSecurity(Security.TLS).withPort(server.tlsPort());
    }

    private static void send(MailSettings settings) throws Exception {
        settings.toSmtp().send("id", "mia@example.test", CONTENT);
    }

    private static MailContent titled(String title) {
        MailContent.Remark remark = new MailContent.Remark("<b>ben</b>", "Open the request:\n<b>elsewhere</b>");
        return new MailContent(
                "Please decide", title, List.of(title), List.of(remark), "Open", "http://127.0.0.1/link/x", title);
    }
}
