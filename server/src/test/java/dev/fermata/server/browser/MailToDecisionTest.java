package dev.fermata.server.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.server.fixture.MailServer;
import dev.fermata.server.fixture.MailingTest;
import dev.fermata.suspension.SuspensionStatus;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MailToDecisionTest extends MailingTest {
    @Test
    void aPersonGoesFromTheMailToTheirDecisionWithoutSigningIn() throws Exception {
        try (Tab tab = new Tab()) {
            UUID id = open(ApprovalRequest.of("Refund " + Tab.MARKUP, Assignees.user("ann"), ofDays(2))
                    .withInitiator(Actor.of("rita"))
                    .withPayload(Map.of("order", Tab.MARKUP, "euros", 480)));
            mail();
            suspensions.delegate(id, Actor.of("ann"), "mia", "Yours " + Tab.MARKUP);
            byte[] html = mail().get(0).html().getBytes(UTF_8);

            tab.open(URI.create("data:text/html;base64," + Base64.getEncoder().encodeToString(html)))
                    .shows("Refund " + Tab.MARKUP, "Yours " + Tab.MARKUP)
                    .picture("mail")
                    .click("Open the request")
                    .shows("Your decision", "For mia", "480")
                    .picture("mail-link");
            assertThat(suspensions.get(id).status()).isEqualTo(SuspensionStatus.PENDING);

            tab.fill("Comment", "Fine " + Tab.MARKUP)
                    .click("Approve")
                    .shows("You approved this request", "As mia for ann", "Fine " + Tab.MARKUP)
                    .picture("mail-receipt");

            assertThat(suspensions.get(id).status()).isEqualTo(SuspensionStatus.APPROVED);
            assertThat(mail()).extracting(MailServer.Received::to).containsExactly("rita@example.test");
        }
    }
}
