package dev.fermata.server;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RequestPageTest extends ApiTest {
    /** Only the directory knows that she is on the board. */
    private static final Actor BOARD_ADMIN = Actor.of("ann").withRole(Role.ADMIN);

    private static FermataServer node;

    private final Suspensions engine = server.fermata().tenant(tenant).suspensions();

    @BeforeAll
    static void startInstance() {
        node = server.startAnother();
    }

    @AfterAll
    static void stopInstance() {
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
            assertThat(pageOf(id, reader)).contains("<dd>dan for eve</dd>", "eve delegated to dan");
        }
        assertThat(pageOf(id, Actor.of("mia"))).doesNotContain("<dt>Delegate</dt>", "delegated to");
    }

    @Test
    void likeItemsAreATableAndOthersKeepEveryField() {
        UUID id = server.fermata()
                .tenant(tenant)
                .approvals()
                .request(ApprovalRequest.of("Invoice", Assignees.user("mia"), ofHours(1))
                        .withPayload(Json.parse("""
                        {"vatId": "DE1", "lines": [{"item": "Desk", "price": 10.50}, {"price": 2, "item": "Lamp"}],
                         "fees": [{"kind": "Post"}, {"kind": "Rush", "extra": 900}], "notes": [{"a": 1}, {"b": "Late"}]}""")))
                .value()
                .suspension()
                .id();

        assertThat(pageOf(id, Actor.of("mia")))
                .containsOnlyOnce("<table")
                .contains("VAT ID", ">10.50<", ">900<", ">Late<");
    }

    @Test
    void theDatabasesClockSaysWhatIsOverdueOrDueSoon() {
        server.database().advanceClock(ofDays(30));
        requestOf(Assignees.user("ann"));
        CookieClient browser = browserOf(BOARD_ADMIN);
        assertThat(browser.get("/inbox?due=day").body()).contains("Refund");
        assertThat(browser.get("/console").body()).doesNotContain("Sweep now");

        server.database().advanceClock(ofHours(2));
        assertThat(browser.get("/console").body()).contains("Sweep now");
    }

    @Test
    void waitsForSignalsTakeNoPlacesAmongRequestsAndClosedOnesComeLatestFirst() {
        Actor starter = Actor.of("requester");
        String waiting = start("invoice", "{\"reference\": \"r\"}");
        awaitStatus(waiting, "suspended");
        List<UUID> closed = Stream.generate(
                        () -> UUID.fromString(requestApproval().text("/suspensionId")))
                .limit(3)
                .toList();
        for (Actor reader : List.of(starter, BOARD_ADMIN)) {
            SuspensionQuery pending = SuspensionQuery.pending().withReader(reader);
            assertThat(engine.list(pending, PageRequest.first()).items()).hasSize(4);
            SuspensionQuery latest = pending.forPeople().latestFirst();
            Page<Suspension> first = engine.list(latest, PageRequest.first(2));
            Page<Suspension> second =
                    engine.list(latest, PageRequest.first(2).after(first.next().orElseThrow()));
            assertThat(first.items()).map(Suspension::id).containsExactly(closed.get(2), closed.get(1));
            assertThat(second.items()).map(Suspension::id).containsExactly(closed.get(0));
            browserOf(reader).get("/requests").expect(200);
        }

        closed.forEach(id -> engine.approve(id, Actor.of("manager")));
        assertThat(browserOf(starter).get("/requests?status=approved").body())
                .containsSubsequence(
                        Lists.reverse(closed).stream().map(UUID::toString).toList());
    }

    @Test
    void everyBatchCanBeReached() {
        for (int i = 0; i < 51; i++) {
            admin.post(
                            "/executions",
                            "{\"workflow\": \"assembly\", \"key\": \"run-" + i + ".\", \"input\": {\"names\": []}}")
                    .expect(201);
        }
        CookieClient browser = browserOf(BOARD_ADMIN);
        String latest = browser.get("/console/batches").body();
        assertThat(latest).contains("run-50.").doesNotContain("run-0.");

        String all = browser.get(linkOf("See all", latest)).body();
        assertThat(browser.get(linkOf("Next page", all)).body()).contains("run-0.");
        assertThat(browser.get("/console/batches?status=failed").body()).contains("No batches");
    }

    private static String linkOf(String label, String page) {
        return page.replaceFirst("(?s).*href=\"([^\"]+)\">" + label + "<.*", "$1")
                .replace("&amp;", "&");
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
        return new CookieClient(node.uri()).signIn(server.issueToken(tenant, person));
    }
}
