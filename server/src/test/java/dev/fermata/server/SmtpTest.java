package dev.fermata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.server.MailSettings.Security;
import dev.fermata.server.fixture.MailServer;
import dev.fermata.server.internal.mail.Carrier;
import dev.fermata.server.internal.mail.MailContent;
import dev.fermata.server.internal.mail.Smtp;
import jakarta.mail.AuthenticationFailedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
            assertThat(mail.message().getHeader("Auto-Submitted")).containsExactly("auto-generated");
        });
    }

    @Test
    void aWrongPasswordSendsNothingAndIsNotTold() throws Exception {
        for (MailSettings settings : List.of(server.settings(), overTls())) {
            assertThatThrownBy(() -> send(settings.withLogin(MailServer.USER, "not-the-password")))
                    .isInstanceOf(AuthenticationFailedException.class)
                    .hasMessageNotContaining("not-the-password");
        }
        assertThat(server.take()).isEmpty();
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
                .carry("id", "mia@example.test", titled(markup + "\r\nBcc: eve@example.test\r\n.\r\n"));

        assertThat(server.take()).singleElement().satisfies(mail -> {
            assertThat(mail.subject()).isEqualTo("Please decide: “" + markup + " Bcc: eve@example.test . ”");
            assertThat(mail.message().getHeader("Bcc")).isNull();
            assertThat(mail.text()).contains(markup).contains("\r\n> Open the request:\r\n> <b>elsewhere</b>");
            assertThat(mail.html()).contains("&lt;img src=x&gt; &amp;").doesNotContain("<img", "<b>");
        });
    }

    @Test
    void takesTheUsualSpellingsOfAnAddressAndNothingElse() throws Exception {
        Smtp smtp = server.settings().toSmtp();
        for (String address : List.of(" mia@example.test\r\n", "Mia Müller <mia@example.test>", "mia@müller.test")) {
            smtp.carry("id", address, CONTENT);
        }
        for (String wrong : List.of(
                "mia",
                "mia@",
                "a@example.test, b@example.test",
                "all: a@example.test;",
                "mia@example.test>\r\nRCPT TO:<eve@example.test",
                "miĊa@example.test")) {
            assertThatThrownBy(() -> smtp.carry("id", wrong, CONTENT), wrong)
                    .isInstanceOf(Carrier.UndeliverableException.class);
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
        assertThatThrownBy(() -> remote.withPort(0)).hasMessageContaining("port");
        assertThatThrownBy(() -> remote.withTrustedCertificates(empty)).hasMessageContaining("empty.pem");
        assertThatThrownBy(() -> remote.withLogin("u", "p").withSecurity(Security.NONE))
                .hasMessageContaining("in the clear");
        assertThatThrownBy(() -> remote.withSecurity(Security.NONE).withLogin("u", "p"))
                .hasMessageContaining("in the clear");
    }

    private static MailSettings overTls() {
        return server.settings().withSecurity(Security.TLS).withPort(server.tlsPort());
    }

    private static void send(MailSettings settings) throws Exception {
        settings.toSmtp().carry("id", "mia@example.test", CONTENT);
    }

    private static MailContent titled(String title) {
        MailContent.Remark remark = new MailContent.Remark("<b>ben</b>", "Open the request:\n<b>elsewhere</b>");
        return new MailContent(
                "Please decide", title, List.of(title), List.of(remark), "Open", "http://127.0.0.1/link/x", title);
    }
}
