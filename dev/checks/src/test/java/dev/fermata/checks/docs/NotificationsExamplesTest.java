package dev.fermata.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.identity.Directory;
import dev.fermata.server.ApiTokens;
import dev.fermata.server.FermataServer;
import dev.fermata.server.MailSettings;
import dev.fermata.server.Webhook;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NotificationsExamplesTest extends ExampleTest {
    /** Nothing happens, so nothing is sent. The server's own tests cover the sending. */
    @Test
    void theServerSubscribesItsMailAndItsWebhook() {
        int port = 0;
        String smtpHost = "127.0.0.1";
        String smtpPassword = "smtp-password";
        URI erpUrl = URI.create("http://127.0.0.1:1/fermata");
        String webhookSecret = "whsec_" + "c2VjcmV0".repeat(4);
        String serverSecret = "0123456789abcdef".repeat(2);

        // example: docs/guides/notifications.md
        Directory staff = Directory.of(Map.of("finance", List.of("mia")), Map.of("mia", "mia@example.com"));
        Fermata fermata = Fermata.builder(store).directory(staff).start();

        MailSettings mail =
                MailSettings.smtp(smtpHost, "Approvals <approvals@example.com>").withLogin("fermata", smtpPassword);
        Webhook erp = Webhook.of("erp", erpUrl, webhookSecret).withEvents(Event.EXECUTION_COMPLETED);

        FermataServer server = FermataServer.builder(fermata, ApiTokens.of(fermata))
                .port(port)
                .secret(serverSecret)
                .publicUrl(URI.create("https://approvals.example.com"))
                .mail(mail)
                .webhook(erp)
                .start();
        // end of example

        try (fermata;
                server) {
            assertThat(database.column(String.class, "select name from subscription"))
                    .containsExactlyInAnyOrder("fermata:mail", "fermata:webhook:erp");
        }
    }
}
