package dev.fermata.server;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.page.PageRequest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.MailServer;
import dev.fermata.server.fixture.MailingTest;
import dev.fermata.server.internal.mail.LinkToken;
import dev.fermata.server.internal.web.page.PageRouter;
import dev.fermata.server.internal.web.page.Sealer;
import dev.fermata.server.internal.web.page.Site;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.SuspensionStatus;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MailLinkTest extends MailingTest {
    private static final Assignees MIA = Assignees.user("mia");
    private static final String PAYLOAD = "order-8841";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Test
    void aScannerDecidesNothingThePostDoesAndAReloadShowsIt() throws Exception {
        UUID id = open(asking(MIA).withPayload(Map.of("order", PAYLOAD)));
        MailServer.Received notice = mail().get(0);
        URI link = notice.link();
        assertThat(Pattern.compile("https?://[^\\s\"<]+")
                        .matcher(notice.text() + " " + notice.html())
                        .results())
                .as("every link in the notice")
                .map(MatchResult::group)
                .containsOnly(link.toString());
        int events = suspensions.history(id, PageRequest.first()).items().size();

        for (int i = 0; i < 3; i++) {
            assertThat(get(link).body()).contains(PAYLOAD, "value=\"approved\"");
            assertThat(send(HttpRequest.newBuilder(link).method("HEAD", BodyPublishers.noBody()))
                            .statusCode())
                    .isEqualTo(200);
            assertThat(get(URI.create(link + "?" + form(id, "approved")))
                            .headers()
                            .map())
                    .doesNotContainKey("set-cookie");
        }
        assertThat(suspensions.history(id, PageRequest.first()).items()).hasSize(events);

        HttpResponse<String> posted = post(link, form(id, "approved") + "&comment=Fine");

        assertThat(posted.headers().firstValue("Location")).contains(link.getPath());
        assertThat(get(link).body())
                .contains("You approved this request", "Fine")
                .doesNotContain(PAYLOAD, "<form");

        post(link, form(id, "rejected"));
        assertThat(get(link).body()).contains("You approved this request");
        assertThat(suspensions.get(id).status()).isEqualTo(SuspensionStatus.APPROVED);
        assertThat(suspensions.get(id).decisions()).singleElement().satisfies(decision -> {
            assertThat(decision.actor()).contains("mia");
            assertThat(decision.comment()).contains("Fine");
        });
    }

    @Test
    void eachLinkCastsItsOwnPersonsVoteAsAMemberOrASubstitute() throws Exception {
        tenant.substitutions()
                .name(Actor.of("finn"), "finn", "sam", null, database.now().plus(ofDays(1)));
        UUID id = open(asking(Level.of(Assignees.group("finance"), Expiry.after(ofHours(1)))
                        .withQuorum(Quorum.of(2)))
                .withRules(ApprovalRules.none().allowingInitiator()));
        Map<String, URI> links = links();
        assertThat(get(links.get("fay")).body()).contains("value=\"approved\"");
        assertThat(get(links.get("sam")).body()).contains("value=\"approved\"");

        post(links.get("sam"), form(id, "approved"));
        assertThat(get(links.get("sam")).body()).contains("As sam for finn", "waits for more votes");
        assertDead(links.get("finn"), id);
        post(links.get("fay"), form(id, "approved"));

        assertThat(suspensions.get(id).status()).isEqualTo(SuspensionStatus.APPROVED);
        assertDead(links.get("rita"), id);
    }

    @Test
    void aLinkDiesWhenItsPersonIsNoLongerAskedOrNoLongerAtThatAddress() throws Exception {
        UUID substitution = tenant.substitutions()
                .name(Actor.of("mia"), "mia", "sam", null, database.now().plus(ofDays(1)))
                .value()
                .id();
        UUID id = open(asking(Assignees.of(List.of("mia", "ann", "bob", "cat"), List.of("finance")))
                .withPayload(Map.of("order", PAYLOAD)));
        Map<String, URI> links = links();

        tenant.substitutions().end(substitution, Actor.of("mia"));
        suspensions.removeVoters(id, ADMIN, Assignees.user("ann"), "Conflict of interest");
        GROUPS.put("finance", Set.of("finn"));
        ADDRESSES.putAll(Map.of("bob", "", "cat", "new@example.test", "mia", "Mia <MIA@example.test>"));

        for (String person : List.of("sam", "ann", "fay", "bob", "cat")) {
            assertDead(links.get(person), id);
        }
        assertThat(get(links.get("mia")).statusCode()).isEqualTo(200);

        ADDRESSES.put("mia", "!");
        assertThat(post(links.get("mia"), form(id, "approved")).statusCode()).isEqualTo(503);
        assertThat(suspensions.get(id).decisions()).isEmpty();
    }

    @Test
    void aLinkLosesToTheDeadlineAndCannotDecideTheNextLevel() throws Exception {
        UUID id = open(asking(MIA).withEscalation(MIA, ofHours(1)));
        URI link = links().get("mia");
        database.advanceClock(ofMinutes(61));

        assertThat(post(link, form(id, "approved")).statusCode()).isEqualTo(409);

        assertDead(link, id);
        assertThat(suspensions
                        .get(suspensions.get(id).successorId().orElseThrow())
                        .decisions())
                .isEmpty();
        assertThat(get(links().get("mia")).statusCode()).isEqualTo(200);
    }

    @Test
    void aLinkHoldsOnEveryInstanceWithTheSecretAndOnlyAsItWasSent() throws Exception {
        UUID id = open(asking(MIA));
        String path = links().get("mia").getPath();
        String changed = path.substring(0, 40) + (path.charAt(40) == 'A' ? 'B' : 'A') + path.substring(41);

        try (FermataServer twin = builder().secret(SECRET).start();
                FermataServer stranger = builder().start()) {
            assertThat(get(twin.uri().resolve(path)).statusCode()).isEqualTo(200);
            for (URI wrong : List.of(
                    stranger.uri().resolve(path),
                    server.uri().resolve(changed),
                    server.uri().resolve(path.substring(0, 60)))) {
                assertThat(post(wrong, form(id, "approved")).statusCode()).isEqualTo(404);
            }
        }
        assertThat(suspensions.get(id).decisions()).isEmpty();
    }

    @Test
    void theInitiatorCorrectsAReturnedRequestThroughTheirLink() throws Exception {
        UUID id = open(asking(MIA).withCorrectionTime(Expiry.after(ofHours(1))));
        post(links().get("mia"), form(id, "returned") + "&comment=No+receipt");
        URI link = links().get("rita");

        post(link, "resubmit=true");

        assertThat(get(link).body()).contains("You resubmitted");
        assertThat(links()).containsOnlyKeys("mia");
    }

    @Test
    void anApprovalThatDemandsSignInGetsAPlainLink() throws Exception {
        UUID id = open(asking(MIA).withRules(ApprovalRules.none().requiringSignIn()));

        URI link = links().get("mia");

        assertThat(link).hasPath("/requests/" + id).hasNoQuery();
        assertThat(get(link).headers().firstValue("Location").orElseThrow()).startsWith("/sign-in");
    }

    @Test
    void anApprovalThatExcludesAGroupTakesNoLinkInPlaceOfSigningIn() throws Exception {
        UUID id = open(asking(MIA).withRules(ApprovalRules.none().excluding(Assignees.group("finance"))));
        assertThat(links().get("mia")).hasPath("/requests/" + id);

        // As if it had been sent before the rule was added.
        URI earlier = server.uri()
                .resolve(LinkToken.pathFor(
                        Sealer.of(SECRET), tenant.name(), "mia", suspensions.get(id), "mia@example.test"));

        assertThat(post(earlier, form(id, "approved")).headers().firstValue("Location"))
                .contains("/requests/" + id);
        assertThat(suspensions.get(id).decisions()).isEmpty();
    }

    @Test
    void aUsedLinkStillShowsAVoteThatWasVoided() throws Exception {
        UUID id = open(asking(
                Level.of(Assignees.group("finance"), Expiry.after(ofHours(1))).withQuorum(Quorum.of(2))));
        URI link = links().get("fay");
        post(link, form(id, "approved"));
        assertThat(get(link).body()).doesNotContain("no longer counts");

        suspensions.decide(DecisionRequest.reject(id).asOverride().withComment("No"), ADMIN);

        assertThat(get(link).body()).contains("You approved this request", "no longer counts");
    }

    @Test
    void directionOverridesAreSpeltOutInTheMailAndOnThePageButNotInAField() throws Exception {
        String steering = "a" + Character.toString(0x202E) + "b";
        String spelt = "a\\u202eb";
        open(ApprovalRequest.of(steering, Level.of(MIA, Expiry.after(ofHours(1))))
                .withPayload(Map.of("iban", steering))
                .withRules(ApprovalRules.none().withEditable("iban")));
        MailServer.Received sent = mail().get(0);

        HttpResponse<String> page = get(sent.link());

        assertThat(page.body()).contains("value=\"" + steering + "\"");
        assertThat(List.of(sent.subject(), sent.text(), sent.html(), page.body().replace("value=\"" + steering, "")))
                .allSatisfy(text -> assertThat(text).contains(spelt).doesNotContain(steering));
        assertThat(page.headers().firstValue("Referrer-Policy")).contains("strict-origin");
    }

    @Test
    void mailThatLeavesThisMachineNeedsAPublicUrl() {
        Site site = new Site(fermata, token -> Optional.empty(), Sealer.of(SECRET), null, List.of());
        NotificationSetup notificationSetup = new NotificationSetup();
        notificationSetup.sendMail(MailSettings.smtp("smtp.invalid", MailServer.FROM));

        assertThatThrownBy(() -> notificationSetup.prepare(new PageRouter(site), site, "127.0.0.1", true))
                .hasMessageContaining("publicUrl");
    }

    private void assertDead(URI link, UUID id) throws Exception {
        List<Decision> before = suspensions.get(id).decisions();
        for (HttpResponse<String> reply : List.of(get(link), post(link, form(id, "rejected")))) {
            assertThat(reply.statusCode()).isEqualTo(410);
            assertThat(reply.body()).doesNotContain("Refund", PAYLOAD);
        }
        assertThat(suspensions.get(id).decisions()).isEqualTo(before);
    }

    private static Map<String, URI> links() throws Exception {
        return mail().stream()
                .collect(toMap(mail -> mail.to().replace("@example.test", ""), MailServer.Received::link));
    }

    private String form(UUID id, String verdict) {
        return "verdict=" + verdict + "&digest=" + suspensions.get(id).payloadDigest();
    }

    private static HttpResponse<String> get(URI link) throws Exception {
        return send(HttpRequest.newBuilder(link));
    }

    private static HttpResponse<String> post(URI link, String form) throws Exception {
        return send(HttpRequest.newBuilder(link)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(form)));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.timeout(Client.AWAIT_TIMEOUT).build(), BodyHandlers.ofString());
    }
}
