package dev.fermata.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Assignees;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.testsupport.TestDatabase;
import jakarta.mail.Multipart;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotificationsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final String CONFIG = """
            http:
              secret: 0123456789abcdef0123456789abcdef
              publicUrl: https://approvals.example.test
            people:
              - {id: mia, groups: finance, email: mia@example.test}
              - {id: ben, groups: finance, email: ben@example.test, tenant: acme}
            mail:
              host: 127.0.0.1
              security: none
              from: approvals@example.test
              user: fermata
              password: smtp-password
            webhooks:
              - name: erp
                url: http://127.0.0.1:${ERP_PORT}/events
                secret: whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0
                events: suspension.created
            """;

    @Test
    void serveSendsTheConfiguredMailAndWebhooksUntilTheyAreUnsubscribed(@TempDir Path directory) throws Exception {
        ServerSetup setup = new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
        setup.setServerStartupTimeout(PATIENCE.toMillis());
        GreenMail smtp = new GreenMail(setup);
        smtp.start();
        smtp.setUser("approvals@example.test", "fermata", "smtp-password");
        CompletableFuture<String> posted = new CompletableFuture<>();
        HttpServer erp = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        erp.createContext("/events", exchange -> {
            posted.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
        });
        erp.start();
        try (TestDatabase database = TestDatabase.migrated()) {
            Shell shell = Shell.in(directory)
                    .on(database)
                    .with("FERMATA_MAIL_PORT", "" + smtp.getSmtp().getPort())
                    .with("ERP_PORT", "" + erp.getAddress().getPort())
                    .configured(CONFIG);
            Shell.Serving server = shell.serve();
            try (server;
                    Fermata otherInstance = Fermata.builder(
                                    PostgresStore.at(database.jdbcUrl()).withSchema(database.schema()))
                            .start()) {
                otherInstance
                        .approvals()
                        .request(ApprovalRequest.of("Refund", Assignees.group("finance"), Duration.ofHours(1)));

                assertThat(posted).succeedsWithin(PATIENCE).asString().contains("dev.fermata.suspension.created");
                assertThat(smtp.waitForIncomingEmail(PATIENCE.toMillis(), 1)).isTrue();
            }
            assertThat(smtp.getReceivedMessages()).singleElement().satisfies(mail -> {
                assertThat(mail.getHeader("To")).containsExactly("mia@example.test");
                assertThat(((Multipart) mail.getContent()).getBodyPart(0).getContent())
                        .asString()
                        .contains("https://approvals.example.test/link/");
            });

            shell.run("unsubscribe", "fermata:webhook:erp").expect(0);
            shell.run("unsubscribe", "fermata:webhook:erp").expect(4, "fermata:webhook:erp");
            assertThat(database.column(String.class, "select name from subscription"))
                    .containsExactly("fermata:mail");
        } finally {
            erp.stop(0);
            smtp.stop();
        }
    }
}
