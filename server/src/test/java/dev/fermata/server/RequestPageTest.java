package dev.fermata.server;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.page.PageRequest;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RequestPageTest extends ApiTest {
    /** Only the directory knows that she is on the board. */
    private static final Actor BOARD_ADMIN = Actor.of("ann").withRole(Role.ADMIN);

    private static FermataServer node;

    private final Suspensions engine = server.fermata().tenant(tenant).suspensions();

    @BeforeAll
    static void startNode() {
        node = server.startAnother();
    }

    @AfterAll
    static void stopNode() {
        node.close();
    }

    @Test
    void theFormIsForThoseWhoAreAskedHoweverFullTheirInbox() {
        while (engine.inbox(InboxQuery.of(BOARD_ADMIN), PageRequest.first())
                .next()
                .isEmpty()) {
            requestOf(Assignees.group("board"));
        }
        UUID theirs = requestOf(Assignees.group("board"));
        UUID others = requestOf(Assignees.user("mia"));

        assertThat(pageOf(theirs, Actor.of("bob"))).contains("Your decision");
        assertThat(pageOf(others, BOARD_ADMIN)).contains("Override as an admin").doesNotContain("Your decision");
    }

    @Test
    void anAdminWhoIsNotAskedOverridesOnlyByAFormThatSaysSo() {
        UUID id = requestOf(Assignees.user("mia"));
        CookieClient browser = browserOf(BOARD_ADMIN);
        String csrf = browser.get("/inbox").body().replaceFirst("(?s).*?name=\"csrf\" value=\"(.+?)\".*", "$1");
        String digest = engine.get(id).payloadDigest();
        String form = "csrf=" + csrf + "&verdict=approved";

        assertThat(browser.send("POST", "/requests/" + id, form + "&digest=" + digest)
                        .expect(403)
                        .body())
                .contains("is not asked here");
        assertThat(browser.send("POST", "/inbox", form + "&request=" + id + "&digest-" + id + "=" + digest)
                        .body())
                .contains("is not asked here");
        assertThat(engine.get(id).decisions()).isEmpty();

        browser.send("POST", "/requests/" + id, form + "&override=true&digest=" + digest)
                .expect(303);
        assertThat(engine.get(id).status()).isEqualTo(SuspensionStatus.APPROVED);
        assertThatThrownBy(() -> DecisionRequest.approve(id).asVoteOnly().asOverride())
                .hasMessageContaining("both");
    }

    @Test
    void theListOfRemovedVotersIsForAdmins() {
        UUID id = requestOf(Assignees.of(List.of("mia", "eve"), List.of()));
        engine.removeVoters(id, BOARD_ADMIN, Assignees.user("eve"), "On leave");

        assertThat(pageOf(id, BOARD_ADMIN)).contains("<dt>Removed</dt>");
        assertThat(pageOf(id, Actor.of("mia"))).doesNotContain("<dt>Removed</dt>");
    }

    @Test
    void aDelegationIsListedForAdminsAndForItsTwoPeople() {
        UUID id = requestOf(Assignees.of(List.of("mia", "eve"), List.of()));
        engine.delegate(id, Actor.of("eve"), "dan", null);

        for (Actor reader : List.of(BOARD_ADMIN, Actor.of("eve"), Actor.of("dan"))) {
            assertThat(pageOf(id, reader)).contains("<dd>dan for eve</dd>");
        }
        assertThat(pageOf(id, Actor.of("mia"))).doesNotContain("<dt>Delegate</dt>");
    }

    private UUID requestOf(Assignees people) {
        return server.fermata()
                .tenant(tenant)
                .approvals()
                .request(ApprovalRequest.of("Refund", people, ofHours(1)))
                .value()
                .suspension()
                .id();
    }

    private String pageOf(UUID id, Actor reader) {
        return browserOf(reader).get("/requests/" + id).expect(200).body();
    }

    private CookieClient browserOf(Actor person) {
        CookieClient browser = new CookieClient(node.uri());
        browser.send("POST", "/sign-in", "token=" + server.issueToken(tenant, person))
                .expect(303);
        return browser;
    }
}
