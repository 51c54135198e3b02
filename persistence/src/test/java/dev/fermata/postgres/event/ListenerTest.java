package dev.fermata.postgres.event;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Reviews.TIMEOUT;
import static dev.fermata.postgres.fixture.Reviews.request;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.event.Listener;
import dev.fermata.execution.Execution;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.workflow.Workflow;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ListenerTest {
    @RegisterExtension
    final Instances instances = new Instances();

    private final List<Event> heard = new CopyOnWriteArrayList<>();

    @Test
    void eventsAreKeptWhileNobodyListensAndTwoInstancesDeliverThemInOrder() {
        Workflow<Note> loop = Workflow.define(
                "loop",
                1,
                Note.class,
                flow -> flow.step("again", note -> note.mark("pass"))
                        .when("more", note -> note.marks().size() < 20, more -> more.goTo("again"))
                        .end("done"));
        instances.start(instances.builder().subscribe("audit", heard::add)).close();
        Fermata deaf = instances.start(loop);
        List<Execution> executions =
                Stream.generate(() -> deaf.start(loop, Note.EMPTY)).limit(10).toList();
        executions.forEach(execution -> reach(deaf, execution, COMPLETED));

        instances.start(instances.builder().subscribe("audit", heard::add));
        instances.start(instances.builder().subscribe("audit", heard::add));

        awaitEmptyOutbox();
        for (Execution execution : executions) {
            assertThat(seqsOf(execution.id()))
                    .isEqualTo(IntStream.rangeClosed(1, 42).boxed().toList());
        }
    }

    @Test
    void anEventThatWasLeasedAgainWhileItFailedDoesNotWaitForThatLease() throws Exception {
        Gate gate = new Gate();
        AtomicBoolean first = new AtomicBoolean(true);
        Listener slow = event -> {
            if (first.getAndSet(false)) {
                gate.pass();
                throw new IOException("not yet");
            }
            heard.add(event);
        };
        Fermata fermata =
                instances.start(instances.builder().lease(Duration.ofHours(1)).subscribe("slow", slow));
        fermata.approvals().request(request(TIMEOUT));
        gate.awaitArrivals(1);

        instances.database.execute("update outbox set token = null, due_at = clock()");
        eventually(() -> assertThat(instances.database.count("select count(token) from outbox"))
                .isOne());
        gate.open();

        awaitEmptyOutbox();
        assertThat(heard).extracting(Event::seq).startsWith(1);
    }

    @Test
    void aFailureHoldsBackOnlyThatExecutionsLaterEventsForThatSubscription() {
        AtomicBoolean broken = new AtomicBoolean(true);
        List<Event> heardByOther = new CopyOnWriteArrayList<>();
        Listener picky = event -> {
            if (broken.get() && event.key().isPresent() && event.seq() == 2) {
                throw new IOException("not this one");
            }
            heard.add(event);
        };
        Fermata fermata =
                instances.start(instances.builder().subscribe("picky", picky).subscribe("other", heardByOther::add));
        UUID bad = fermata.approvals()
                .request(request(TIMEOUT).withKey("bad"))
                .value()
                .id();
        UUID good = fermata.approvals().request(request(TIMEOUT)).value().id();
        fermata.executions().cancel(bad);
        fermata.executions().cancel(good);

        eventually(() -> {
            assertThat(heardByOther).hasSize(8);
            assertThat(seqsOf(good)).containsExactly(1, 2, 3, 4);
            assertThat(instances.database.column(String.class, "select error from outbox where failures > 0"))
                    .containsExactly("java.io.IOException: not this one");
        });
        assertThat(seqsOf(bad)).containsExactly(1);
        broken.set(false);
        instances.database.advanceClock(ofMinutes(5));

        awaitEmptyOutbox();
        assertThat(seqsOf(bad)).containsExactly(1, 2, 3, 4);
    }

    @Test
    void theEventsOfASlowTransactionAreNotSkipped() throws Exception {
        Fermata fermata = instances.start(instances.builder().subscribe("starts", heard::add, Event.EXECUTION_STARTED));
        Connection slow = instances.transaction();
        UUID earlier = fermata.joining(slow)
                .approvals()
                .request(request(TIMEOUT))
                .value()
                .id();
        UUID later = fermata.approvals().request(request(TIMEOUT)).value().id();
        eventually(() -> assertThat(heard).hasSize(1));

        slow.commit();

        eventually(() -> assertThat(heard).extracting(Event::executionId).containsExactly(later, earlier));
    }

    @Test
    void nothingIsWrittenForTypesThatNobodyWantsOrAfterUnsubscribing() {
        instances
                .start(instances.builder().subscribe("starts", heard::add, Event.EXECUTION_STARTED))
                .close();
        Fermata fermata = instances.start();
        fermata.approvals().request(request(TIMEOUT));
        assertThat(instances.database.count("select count(*) from outbox")).isOne();

        assertThat(fermata.unsubscribe("starts")).isTrue();
        fermata.approvals().request(request(TIMEOUT));

        assertThat(instances.database.count("select count(*) from outbox")).isZero();
        assertThatThrownBy(() -> instances.builder().subscribe("typo", heard::add, "suspension.expierd"))
                .hasMessageContaining("Did you mean \"suspension.expired\"?");
    }

    @Test
    void anEventThatCommitsAfterUnsubscribingDoesNotOutliveTheRetention() throws Exception {
        Fermata fermata = withAnEventThatCommittedAfterUnsubscribing();

        instances.database.advanceClock(Duration.ofDays(2));
        fermata.purge();

        assertThat(instances.database.count("select count(*) from outbox")).isZero();
        assertThat(instances.database.count("select count(*) from execution")).isZero();
    }

    @Test
    void aNewSubscriptionDoesNotGetTheEventsOfAnEarlierOneWithItsName() throws Exception {
        withAnEventThatCommittedAfterUnsubscribing();

        Fermata fermata = instances.start(instances.builder().subscribe("starts", heard::add, Event.EXECUTION_STARTED));
        UUID later = fermata.approvals().request(request(TIMEOUT)).value().id();

        awaitEmptyOutbox();
        assertThat(heard).extracting(Event::executionId).containsExactly(later);
    }

    private Fermata withAnEventThatCommittedAfterUnsubscribing() throws Exception {
        instances
                .start(instances.builder().subscribe("starts", heard::add, Event.EXECUTION_STARTED))
                .close();
        Fermata fermata = instances.start(instances.builder().retention(Duration.ofDays(1)));
        Connection slow = instances.transaction();
        UUID id = fermata.joining(slow)
                .approvals()
                .request(request(TIMEOUT))
                .value()
                .id();
        assertThat(fermata.unsubscribe("starts")).isTrue();
        slow.commit();
        fermata.executions().cancel(id);
        return fermata;
    }

    private List<Integer> seqsOf(UUID execution) {
        return heard.stream()
                .filter(event -> event.executionId().equals(execution))
                .map(Event::seq)
                .toList();
    }

    private void awaitEmptyOutbox() {
        eventually(() -> assertThat(instances.database.count("select count(*) from outbox"))
                .isZero());
    }
}
