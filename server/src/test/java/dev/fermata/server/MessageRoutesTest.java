package dev.fermata.server;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.server.fixture.ApiTest;
import dev.fermata.server.fixture.Client;
import dev.fermata.server.fixture.OneBatch;
import dev.fermata.server.fixture.Response;
import dev.fermata.workflow.NonRetryableException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MessageRoutesTest extends ApiTest {
    private static final String BODY = "not JSON: \0 <b>\r\n";

    private final Set<String> broken = ConcurrentHashMap.newKeySet();
    private Fermata consumer;
    private String parked;

    /** The server's own instance has no binding: it only shares the table with the instance that does. */
    @BeforeEach
    void parkTheFirstOfAGroupOfTwo() {
        broken.add("first");
        QueueSource queue = new OneBatch(List.of(
                ReceivedMessage.of("first", BODY, "r1").withGroup("g").withAttributes(Map.of("trace", "t1")),
                ReceivedMessage.of("second", "{}", "r2").withGroup("g")));
        consumer = Fermata.builder(PostgresStore.at(server.database().jdbcUrl())
                        .withSchema(server.database().schema()))
                .pollInterval(ofMillis(25))
                .bind(Binding.from(queue)
                        .handle((text, message) -> {
                            if (broken.contains(message.messageId())) {
                                throw new NonRetryableException("No such supplier.");
                            }
                        })
                        .withTenant(tenant))
                .start();
        parked = await().atMost(Client.AWAIT_TIMEOUT)
                .pollInterval(ofMillis(20))
                .until(
                        () -> consumer.tenant(tenant)
                                .messages()
                                .list(MessageQuery.parked(), PageRequest.first())
                                .items(),
                        found -> !found.isEmpty())
                .get(0)
                .id()
                .toString();
    }

    @AfterEach
    void stopConsumer() {
        consumer.close();
    }

    @Test
    void aParkedMessageShowsItsRawBodyItsReasonAndWhatItHoldsBack() {
        Response message = admin.get("/messages/" + parked).expect(200);

        assertThat(message.text("/body")).isEqualTo(BODY);
        assertThat(message.text("/error")).isEqualTo("No such supplier.");
        assertThat(message.text("/attributes/trace")).isEqualTo("t1");
        assertThat(admin.get("/messages?status=Held&source=test:one")
                        .expect(200)
                        .text("/items/0/heldBy"))
                .isEqualTo(parked);
        assertThat(admin.get("/messages?messageId=first").expect(200).text("/items/0/id"))
                .isEqualTo(parked);
    }

    @Test
    void theListIsPagedNewestFirstAndRefusesAnUnknownStatus() {
        Response first = admin.get("/messages?limit=1").expect(200);

        assertThat(first.text("/items/0/messageId")).isEqualTo("second");
        assertThat(admin.get("/messages?cursor=" + first.text("/next"))
                        .expect(200)
                        .text("/items/0/id"))
                .isEqualTo(parked);
        assertThat(admin.get("/messages?status=stuck").expect(422).text("/detail"))
                .contains("parked");
    }

    @Test
    void aReplayedMessageIsHandledAndCannotBeReplayedAgain() {
        broken.clear();

        assertThat(admin.post("/messages/" + parked + "/replay", "").expect(200).text("/status"))
                .isEqualTo("pending");

        awaitStatus("/messages/" + parked, "done");
        Response again = admin.post("/messages/" + parked + "/replay", "").expect(409);
        assertThat(again.text("/code")).isEqualTo("not-parked");
        assertThat(again.text("/message/status")).isEqualTo("done");
    }

    @Test
    void aDiscardedMessageLetsItsGroupGoOn() {
        String held = admin.get("/messages?status=held").text("/items/0/id");

        assertThat(admin.post("/messages/" + parked + "/discard", "")
                        .expect(200)
                        .text("/status"))
                .isEqualTo("discarded");

        awaitStatus("/messages/" + held, "done");
    }

    @Test
    void onlyTheTenantsOwnAdminsSeeOrChangeMessages() {
        requester.get("/messages").expect(403);
        for (Client outsider : List.of(requester, otherAdmin)) {
            outsider.get("/messages/" + parked).expect(404);
            outsider.post("/messages/" + parked + "/replay", "").expect(404);
            outsider.post("/messages/" + parked + "/discard", "").expect(404);
        }
        assertThat(otherAdmin.get("/messages").expect(200).body()).doesNotContain(parked);
        assertThat(admin.get("/messages/" + parked).text("/status")).isEqualTo("parked");
    }
}
