package dev.fermata.server;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.instance.assembly.Engine;
import dev.fermata.internal.store.MailServerStore;
import dev.fermata.internal.store.MailStore;
import dev.fermata.internal.store.Storage;
import dev.fermata.json.Json;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.CookieClient;
import dev.fermata.server.fixture.Forms;
import dev.fermata.server.fixture.MailServer;
import dev.fermata.server.fixture.MailServer.Received;
import dev.fermata.server.fixture.MailingTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The SMTP server's limits and failures, and what becomes of mail that was not delivered. */
class MailDeliveryTest extends MailingTest {
    private static final String PAUSE_SECONDS =
            "select extract(epoch from paused_until - clock())::int from mail_server";

    @Test
    void manyMailsShareTwoConnectionsWhichEndWithTheServer() throws Exception {
        restart(smtp.settings());

        open(asking(people(12)));

        assertThat(mail()).hasSize(12);
        assertThat(smtp.takeLogins()).isBetween(1, 2);
        restart(smtp.settings());
        until(() -> smtp.openConnections() == 0);
    }

    @Test
    void aRefusedLoginPausesAllMailAndShowsUntilItIsCorrected() throws Exception {
        restart(smtp.settings().withConnections(1).withLogin(MailServer.USER, "not-the-password"));

        open(asking(people(12)));

        until(() -> smtpHealth() != null);
        assertThat(smtpHealth()).contains("refused the login").doesNotContain("not-the-password");
        for (int failures = 2; failures <= 7; failures++) {
            int expected = failures;
            database.advanceClock(ofSeconds(database.count(PAUSE_SECONDS) + 1));
            until(() -> database.count("select failures from mail_server") >= expected);
        }
        assertThat(database.count(PAUSE_SECONDS)).isBetween(200L, 300L);
        assertThat(smtp.takeLogins()).isEqualTo(7);
        assertThat(undelivered("").findValuesAsText("status")).hasSize(12).containsOnly("retrying");

        restart(smtp.settings());
        database.advanceClock(ofMinutes(1));
        assertThat(mail()).hasSize(12);
        until(() -> smtpHealth() == null);
    }

    @Test
    void aRefusalToRelayKeepsTheMailAndShowsInHealthButHoldsUpNobodyElse() throws Exception {
        smtp.refuse("guest@example.test", "550 relay not permitted");
        open(asking(Assignees.user("guest")));
        until(() -> smtpHealth() != null);
        assertThat(smtpHealth()).contains("550 relay not permitted");
        assertThat(database.count("select failures from mail_server")).isZero();

        smtp.accept("guest@example.test");
        database.advanceClock(ofMinutes(5));

        assertThat(mail()).extracting(Received::to).containsExactly("guest@example.test");
        until(() -> smtpHealth() == null);
    }

    @Test
    void theRateCountsOnlyWhatIsOfferedToTheServer() throws Exception {
        restart(smtp.settings().withMessagesPerMinute(1));
        ADDRESSES.put("aaron", "");
        open(asking(Assignees.user("aaron")));
        until(() -> undelivered("").path("items").size() == 1);

        open(asking(people(3)));

        for (int unsent = 2; unsent >= 0; unsent--) {
            awaitUnsent(unsent);
            assertThat(smtp.take()).hasSize(1);
            database.advanceClock(ofSeconds(62));
        }
        restart(smtp.settings());
    }

    @Test
    void instancesShareThePermitsAndOnlyTakeOverFromOneThatHasStopped() throws Exception {
        smtp.refuse("busy@example.test", "451 Later");
        open(asking(Assignees.user("busy")));
        awaitUnsent(1);
        server.close();
        database.advanceClock(ofMinutes(5));
        MailServerStore permits =
                Engine.injectorOf(fermata).getInstance(Storage.class).mail().server();
        UUID first = UUID.randomUUID();
        UUID second = UUID.randomUUID();
        Duration tenMinutes = ofMinutes(10);

        assertThat(permits.acquirePermit(first, tenMinutes, tenMinutes).granted())
                .isTrue();
        assertThat(permits.acquirePermit(first, tenMinutes, tenMinutes).granted())
                .isFalse();
        database.advanceClock(tenMinutes);
        assertThat(permits.acquirePermit(second, tenMinutes, tenMinutes).granted())
                .isFalse();
        database.advanceClock(tenMinutes);
        assertThat(permits.acquirePermit(second, Duration.ZERO, tenMinutes).granted())
                .isTrue();
        permits.release(second);
        assertThat(permits.acquirePermit(first, Duration.ZERO, tenMinutes).granted())
                .isTrue();

        smtp.accept("busy@example.test");
        restart(smtp.settings());
        assertThat(mail()).hasSize(1);
    }

    @Test
    void anAdminListsDroppedMailAndSendsItAgainToTheCorrectedAddress() throws Exception {
        List<String> people = List.of("ann b", "bob", "cy");
        people.forEach(user -> ADDRESSES.put(user, "typo@example.test"));
        smtp.refuse("typo@example.test", "550 5.1.1 No such user");
        UUID id = open(asking(Assignees.of(people, null)));
        assertThat(mail()).isEmpty();
        people.forEach(user -> ADDRESSES.put(user, user.charAt(0) + "@example.test"));

        List<String> listed = new ArrayList<>();
        for (String cursor = ""; !cursor.equals("&cursor=null"); ) {
            JsonNode page = undelivered("?limit=1" + cursor);
            assertThat(page.findValuesAsText("status")).containsExactly("dropped");
            listed.addAll(page.findValuesAsText("recipient"));
            cursor = "&cursor=" + page.path("next").asText();
        }
        assertThat(listed).containsExactlyInAnyOrderElementsOf(people);

        api(tenant.name(), Actor.of("bob")).post("/mail/resend", "{}").expect(403);
        assertThat(resend("another", "{}")).isZero();
        assertThat(resend(tenant.name(), "{\"suspensionId\": \"" + UUID.randomUUID() + "\"}"))
                .isZero();
        assertThat(resend(tenant.name(), "{\"recipient\": \"bob\", \"suspensionId\": \"" + id + "\"}"))
                .isOne();
        assertThat(mail()).extracting(Received::to).containsExactly("b@example.test");

        CookieClient console = new CookieClient(server.uri()).signIn(token(tenant.name(), ADMIN));
        console.send("POST", "/console/mail/resend", "csrf=" + Forms.csrfIn(console.get("/console")))
                .expect(303);
        assertThat(mail()).extracting(Received::to).containsExactlyInAnyOrder("a@example.test", "c@example.test");
        assertThat(resend(tenant.name(), "{}")).isZero();
    }

    @Test
    void aMailThatIsSentDuringAnOutageIsNotSentAgain() throws Exception {
        database.execute("""
        create function outage() returns trigger language plpgsql
        as $$ begin raise 'The database is starting up' using errcode = '57P03'; end $$""");
        database.execute("create trigger outage before delete on mail for each row execute function outage()");
        try {
            open(asking(Assignees.user("mia")));
            until(() -> fermata.health().problems().containsKey("mail"));
        } finally {
            database.execute("drop function outage cascade");
        }
        database.advanceClock(ofMinutes(10));

        assertThat(mail()).extracting(Received::to).containsExactly("mia@example.test");
    }

    @Test
    void aMailThatIsHandedBackKeepsItsErrorAndIsDueAtOnce() throws Exception {
        smtp.refuse("busy@example.test", "451 Later");
        open(asking(Assignees.user("busy")));
        until(() -> undelivered("").path("items").size() == 1);
        server.close();
        database.advanceClock(ofMinutes(5));
        MailStore store = Engine.injectorOf(fermata).getInstance(Storage.class).mail();

        store.postpone(store.lease(1, ofMinutes(5)).get(0), null, Duration.ZERO);

        assertThat(database.count("select count(*) from mail where error like '%451%' and due_at <= clock()"))
                .isOne();
        smtp.accept("busy@example.test");
        restart(smtp.settings());
        assertThat(mail()).hasSize(1);
    }

    private static Assignees people(int count) {
        return Assignees.of(IntStream.range(0, count).mapToObj(n -> "user" + n).toList(), null);
    }

    private static void restart(MailSettings settings) {
        server.close();
        smtp.takeLogins();
        server = builder().secret(SECRET).mail(settings).start();
    }

    private static String smtpHealth() {
        return fermata.health().warnings().get("smtp");
    }

    private JsonNode undelivered(String query) {
        return Json.parse(api(tenant.name(), ADMIN)
                        .get("/mail" + query)
                        .expect(200)
                        .body())
                .as(JsonNode.class);
    }

    private static int resend(String tenantName, String filter) {
        String reply =
                api(tenantName, ADMIN).post("/mail/resend", filter).expect(200).body();
        return Json.parse(reply).as(JsonNode.class).path("count").intValue();
    }

    private static Client api(String tenantName, Actor actor) {
        return Client.of(server.uri()).withHeader("Authorization", "Bearer " + token(tenantName, actor));
    }

    private static String token(String tenantName, Actor actor) {
        return ApiTokens.of(fermata)
                .create(Caller.of(tenantName, actor), "test")
                .secret();
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Client.AWAIT_TIMEOUT).pollInterval(Duration.ofMillis(20)).until(condition);
    }
}
