package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.event.Event;
import dev.fermata.event.Listener;
import dev.fermata.identity.Assignees;
import dev.fermata.testsupport.Repository;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class EventsExamplesTest extends ExampleTest {
    static final class Mailer {
        final Map<String, String> sent = new ConcurrentHashMap<>();

        void sendOnce(String id, Assignees to, String subject) {
            sent.putIfAbsent(id, subject + " to " + to.users() + to.groups());
        }
    }

    private final Mailer mailer = new Mailer();

    @Test
    void eachLevelIsToldThatItIsAsked() {
        try (Fermata fermata = startWithListener()) {
            fermata.approvals()
                    .request(ApprovalRequest.of("Refund", user("mia"), ofDays(1))
                            .withEscalation(group("finance"), ofDays(1)));
            database.advanceClock(ofDays(1));

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(mailer.sent.values())
                            .containsExactlyInAnyOrder("Refund to [mia][]", "Refund to [][finance]"));
        }
    }

    @Test
    void thePageListsEveryTypeOfEvent() throws IllegalAccessException {
        String page = Repository.read(Repository.ROOT.resolve("docs/reference/events.md"));

        assertThat(Event.class.getFields()).isNotEmpty();
        for (Field type : Event.class.getFields()) {
            assertThat(page.lines())
                    .withFailMessage("docs/reference/events.md has no row for %s.", type.get(null))
                    .anyMatch(startsWith("| `" + type.get(null) + "` |"));
        }
    }

    private static Predicate<String> startsWith(String prefix) {
        return line -> line.startsWith(prefix);
    }

    private Fermata startWithListener() {
        // example: docs/guides/events.md
        record Asked(String title, Assignees ask) {}

        Listener notifyAssignees = event -> {
            Asked asked = event.data().as(Asked.class);
            mailer.sendOnce(event.id(), asked.ask(), asked.title());
        };

        Fermata fermata = Fermata.builder(store)
                .subscribe("notify-assignees", notifyAssignees, Event.SUSPENSION_CREATED)
                .start();
        // end of example
        return fermata;
    }
}
