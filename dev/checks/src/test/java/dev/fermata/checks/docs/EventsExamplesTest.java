package dev.fermata.checks.docs;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.event.Event;
import dev.fermata.event.Listener;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.signal.Signal;
import dev.fermata.testsupport.Repository;
import dev.fermata.workflow.Workflow;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.UUID;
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
    void aWaitForASignalDoesNotHoldUpLaterRequests() {
        Workflow<String> waiting = Workflow.define(
                "waiting",
                1,
                String.class,
                flow -> flow.awaitSignal(
                                "quote",
                                Signal.of("quote", String.class),
                                wait -> wait.within(ofDays(1)).onTimeout(late -> late.goTo("review")))
                        .approval(
                                "review",
                                review -> review.ask(user("mia"), ofDays(9))
                                        .onTimeoutFail()
                                        .ifRejected(no -> no.end("no")))
                        .end("yes"));

        try (Fermata fermata = startWithListener();
                Fermata worker = Fermata.builder(store).register(waiting).start()) {
            fermata.executions().await(worker.start(waiting, "").id(), PATIENCE, ExecutionStatus.SUSPENDED);
            database.advanceClock(ofDays(1));

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(mailer.sent.values()).containsExactly("review to [mia][]"));
        }
    }

    @Test
    void aFieldThatAnEventLacksIsNullAndAMisspeltOneIsRefused() {
        record Wait(String title, String signal) {}
        record Misspelt(String titel) {}

        try (Fermata fermata = Fermata.builder(store).start()) {
            UUID id = fermata.approvals()
                    .request(ApprovalRequest.of("Refund", user("mia"), ofDays(1)))
                    .value()
                    .id();
            Json created = fermata.executions()
                    .history(id, PageRequest.first())
                    .items()
                    .get(1)
                    .data();

            assertThat(created.as(Wait.class)).isEqualTo(new Wait("Refund", null));
            assertThatThrownBy(() -> created.as(Misspelt.class)).hasMessageContaining("titel");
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
            if (asked.ask() != null) { // A wait for a signal asks nobody.
                mailer.sendOnce(event.id(), asked.ask(), asked.title());
            }
        };

        Fermata fermata = Fermata.builder(store)
                .subscribe("notify-assignees", notifyAssignees, Event.SUSPENSION_CREATED)
                .start();
        // end of example
        return fermata;
    }
}
