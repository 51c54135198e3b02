package dev.fermata.postgres.retention;

import static dev.fermata.identity.Assignees.group;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.AWAIT_TIMEOUT;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.error.KeyConflictException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.event.Event;
import dev.fermata.evidence.Evidence;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionChange;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Executions;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.postgres.fixture.ScriptedDestination;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.MessageStatus;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.QueueUnavailableException;
import dev.fermata.signal.Signal;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Suspensions;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ErasureTest {
    private static final String MARK = "s3cret";

    private record Case(String name) {}

    private static final Signal<Case> NEWS = Signal.of("news", Case.class);

    @RegisterExtension
    final Instances instances = new Instances();

    private final Workflow<Case> item = Workflow.define(
            "item",
            1,
            Case.class,
            flow -> flow.step("check", state -> {
                        if (state.name().endsWith("bad")) {
                            throw new NonRetryableException("No good: " + state.name());
                        }
                        return state;
                    })
                    .ifFailed(failed -> failed.fail("bad", "It is no good."))
                    .end("checked"));

    @Test
    void nothingOfAnApprovalIsLeftButWhatHappenedAndWhen() throws IOException {
        Fermata fermata = instances.start();
        Suspensions suspensions = fermata.suspensions();
        Actor boss = person("boss").withRole(Role.ADMIN);
        ApprovalRules rules = ApprovalRules.none()
                .excluding(user(MARK + "-rival"))
                .withForm(Json.parse("{\"type\":\"object\",\"title\":\"" + MARK + "\"}"))
                .withEditable("name");
        Level first = Level.of(
                user(MARK + "-ann").and(user(MARK + "-bob")).and(group(MARK + "-team")), Expiry.after(ofHours(1)));
        UUID id = fermata.approvals()
                .request(ApprovalRequest.of(MARK, first.withQuorum(Quorum.of(2)))
                        .withEscalation(user(MARK + "-chief"), ofDays(1))
                        .withPayload(new Case(MARK))
                        .withKey(MARK)
                        .withInitiator(person("asker"))
                        .withRules(rules))
                .value()
                .id();
        UUID asked = fermata.approvals().get(id).suspension().id();
        suspensions.comment(asked, person("asker"), MARK);
        suspensions.claim(asked, person("ann"), ofHours(1));
        suspensions.release(asked, person("ann"));
        suspensions.addVoters(asked, boss, user(MARK + "-cy"), MARK);
        suspensions.reschedule(asked, boss, Expiry.after(ofHours(2)), MARK);
        suspensions.delegate(asked, person("bob"), MARK + "-dee", MARK);
        DecisionRequest approval =
                DecisionRequest.approve(asked).withComment(MARK).withAnswers(new Case(MARK));
        suspensions.decide(approval, person("cy"));
        suspensions.decide(approval.withEdits(new Case(MARK + "-edited")), person("ann"));
        suspensions.decide(approval.withPayloadDigest(suspensions.get(asked).payloadDigest()), person("dee"));
        assertThat(suspensions.get(asked).closedAt()).isPresent();
        instances.database.execute(
                "insert into mail values (?, 2, ?, 'default', ?, ?, clock(), clock())", id, MARK, asked, MARK);
        List<String> happened = history(fermata, id);
        List<String> counted = decisions(fermata).findValuesAsText("counts");
        assertThat(tablesWithMark())
                .containsExactly("audience", "decision", "execution", "history", "mail", "suspension");

        Execution erased = fermata.executions().erase(id, ADMIN).execution();

        assertThat(tablesWithMark()).isEmpty();
        List<Event> events = fermata.executions().history(id);
        Event last = events.get(events.size() - 1);
        assertThat(events).extracting(Event::type).startsWith(happened.toArray(String[]::new));
        assertThat(last.type()).isEqualTo(Event.EXECUTION_ERASED);
        assertThat(last.actor()).contains("admin");
        assertThat(erased.erasedAt()).contains(last.at());
        assertThat(erased.outcome()).contains("approved");
        assertThat(fermata.approvals().get(id).status()).isEqualTo(ApprovalStatus.APPROVED);
        Suspension left = suspensions
                .list(SuspensionQuery.all(), PageRequest.first())
                .items()
                .get(0);
        assertThat(left.title()).isEqualTo("(erased)");
        assertThat(left.voting().orElseThrow()).hasToString("2 of 2 approvals");
        assertThat(suspensions.history(asked, PageRequest.first()).items()).isNotEmpty();
        assertThat(decisions(fermata).findValuesAsText("counts"))
                .isEqualTo(counted)
                .containsExactly("false", "true", "true");
        assertThat(decisions(fermata).findValuesAsText("actor")).doesNotHaveDuplicates();
        assertThat(suspensions
                        .decide(
                                DecisionRequest.reject(asked)
                                        .withComment("Late")
                                        .asOverride(),
                                ADMIN)
                        .isAccepted())
                .isFalse();
        assertThat(export(fermata, id)).contains("execution.erased");
    }

    @Test
    void nothingOfATreeIsLeftAndARedeliveryDoesNotRunItAgain() throws IOException {
        ScriptedQueue queue = new ScriptedQueue();
        ScriptedQueue news = new ScriptedQueue("test:news", 1);
        ScriptedDestination results = new ScriptedDestination();
        results.beforeSend = message -> {
            throw message.body().contains("refused")
                    ? new MessageRefusedException(MARK)
                    : new QueueUnavailableException(MARK);
        };
        Workflow<Case> family = Workflow.define(
                "family",
                1,
                Case.class,
                flow -> flow.send("refused", results, state -> new Case(state.name() + " refused"))
                        .awaitSignal(
                                "hear", NEWS, wait -> wait.within(ofDays(1)).onTimeoutFail())
                        .send("unsent", results, state -> state)
                        .subWorkflow("one", item, state -> state, child -> {})
                        .batch(
                                "many",
                                item,
                                (state, cursor) -> cursor == null
                                        ? ItemPage.of(List.of(new Case(MARK + "-bad")), MARK)
                                        : ItemPage.of(List.of(state), null),
                                batch -> batch.tolerateFailures(1))
                        .awaitSignal(
                                "linger",
                                Signal.of("never", Case.class),
                                wait -> wait.within(ofDays(1)).onTimeoutFail())
                        .awaitSignal(
                                "hear-again",
                                NEWS,
                                wait -> wait.within(ofDays(1)).onTimeoutFail())
                        .end("done"));
        List<Event> heard = new CopyOnWriteArrayList<>();
        Fermata fermata = instances.start(instances
                .builder(family, item)
                .bind(Binding.from(queue).read(Case.class).keyedBy(Case::name).start(family))
                .bind(Binding.from(news)
                        .read(Case.class)
                        .keyedBy(Case::name)
                        .signal(family, Case::name, body -> SignalRequest.of(NEWS, body))
                        .withRetry(RetryPolicy.attempts(1)))
                .subscribe(
                        "audit",
                        event -> {
                            // Also a copy that was read before the erasure, and is delivered after it.
                            if ((event.key() + " " + event.actor() + event.data()).contains(MARK)) {
                                throw new IllegalStateException(MARK);
                            }
                            heard.add(event);
                        },
                        Event.EXECUTION_CANCELLED,
                        Event.EXECUTION_ERASED));
        Executions executions = fermata.executions();
        String body = Json.of(new Case(MARK)).toString();
        queue.deliver(ScriptedQueue.message("m1", body)
                .withAttributes(Map.of(MARK, MARK))
                .withGroup(MARK));
        eventually(() -> assertThat(instances.database.count("select count(*) from suspension"))
                .isOne());
        UUID id = instances
                .database
                .column(UUID.class, "select id from execution")
                .get(0);
        news.deliver(ScriptedQueue.message("n1", body), ScriptedQueue.message("n2", body));
        eventually(() -> assertThat(executions.get(id).node()).isEqualTo("linger"));
        executions.signal(id, SignalRequest.of(NEWS, new Case(MARK)).withKey(MARK));
        executions.cancel(id, person("boss").withRole(Role.ADMIN), MARK);
        eventually(() -> {
            assertThat(instances.database.count("select count(*) from outbox where error is not null"))
                    .isEqualTo(2);
            assertThat(statuses(fermata))
                    .containsExactlyInAnyOrder(
                            MessageStatus.DONE, MessageStatus.DONE, MessageStatus.DUPLICATE, MessageStatus.PARKED);
        });
        assertThat(tablesWithMark())
                .containsExactly("execution", "history", "item", "outbox", "signal", "tracked_message");

        assertThat(executions.erase(id, ADMIN).isApplied()).isTrue();

        assertThat(tablesWithMark()).isEmpty();
        assertThat(executions.list(ExecutionQuery.all(), PageRequest.first()).items())
                .hasSize(4)
                .allSatisfy(member -> assertThat(member.erasedAt()).isPresent());
        assertThat(executions.get(id).progress().orElseThrow().failed()).isOne();
        assertThat(export(fermata, id)).contains("{\"unsent\":1}");
        assertThat(statuses(fermata)).contains(MessageStatus.DISCARDED);
        instances.database.advanceClock(ofHours(2));
        eventually(() -> assertThat(heard).hasSize(5));
        queue.deliver(ScriptedQueue.message("m1", body));
        eventually(() -> assertThat(queue.deleted).containsExactly("m1", "m1"));
        assertThat(statuses(fermata)).hasSize(4).doesNotContain(MessageStatus.PENDING);
        assertThat(tablesWithMark()).isEmpty();
    }

    @Test
    void oneItemOfABatchIsErasedWithItsEarlierAttemptsAndIsNeverRetried() {
        Workflow<Case> batch = Workflow.define(
                "batch",
                1,
                Case.class,
                flow -> flow.batch(
                                "all",
                                item,
                                (state, cursor) ->
                                        ItemPage.of(List.of(new Case(MARK + "-bad"), new Case("other")), null),
                                options -> options.tolerateFailures(1))
                        .awaitSignal(
                                "linger", NEWS, wait -> wait.within(ofDays(1)).onTimeoutFail())
                        .end("done"));
        Fermata fermata = instances.start(batch, item);
        Executions executions = fermata.executions();
        Execution parent = reach(fermata, fermata.start(batch, new Case("all")), ExecutionStatus.SUSPENDED);
        UUID failed = instances
                .database
                .column(UUID.class, "select id from execution where position = 0")
                .get(0);
        assertThat(executions.erase(failed, ADMIN).isApplied())
                .as("while its parent is live")
                .isFalse();
        executions.signal(parent.id(), SignalRequest.of(NEWS, new Case("go")));
        reach(fermata, parent, ExecutionStatus.COMPLETED);
        executions.retryFailedItems(parent.id());
        eventually(() -> assertThat(
                        executions.get(parent.id()).progress().orElseThrow().failed())
                .isOne());

        assertThat(executions.erase(failed, ADMIN).isApplied()).isTrue();

        assertThat(tablesWithMark()).isEmpty();
        assertThat(executions.get(parent.id()).erasedAt()).isEmpty();
        assertThat(instances.database.count("select count(*) from execution where state like '%other%'"))
                .isOne();
        assertThat(executions.retryFailedItems(parent.id()).isApplied()).isFalse();
        assertThat(executions.erase(parent.id(), ADMIN).isApplied()).isTrue();
        assertThat(history(fermata, failed)).containsOnlyOnce(Event.EXECUTION_ERASED);
    }

    @Test
    void aTreeThatIsReadInSeveralChunksIsErasedWhole() {
        Workflow<Case> wide = Workflow.define(
                "wide",
                1,
                Case.class,
                flow -> flow.forEach("all", item, state -> Collections.nCopies(501, state), results -> {})
                        .end("done"));
        Fermata fermata = instances.start(wide);
        Execution parent = reach(fermata, fermata.start(wide, new Case(MARK)), ExecutionStatus.COMPLETED);

        assertThat(fermata.executions().erase(parent.id(), ADMIN).isApplied()).isTrue();

        assertThat(tablesWithMark()).isEmpty();
        assertThat(instances.database.count("select count(*) from history where type = ?", Event.EXECUTION_ERASED))
                .isEqualTo(502);
    }

    @Test
    void onlyAnAdminOfTheTenantErasesAndOnlyWhatHasEnded() throws Exception {
        Workflow<Note> review = Reviews.autoRejecting();
        Fermata fermata = instances.start(review);
        Executions executions = fermata.executions();
        StartRequest start =
                StartRequest.of(review, Note.EMPTY.mark(MARK)).withKey("k").withInitiator(person("asker"));
        Execution live = executions.start(start).value();
        suspensionOf(fermata, live);
        UUID id = live.id();

        assertThat(executions.erase(id, ADMIN).isApplied()).isFalse();
        executions.cancel(id);
        assertThatThrownBy(() -> executions.erase(id, person("asker"))).isInstanceOf(NotAllowedException.class);
        assertThatThrownBy(() -> fermata.tenant("other").executions().erase(id, ADMIN))
                .isInstanceOf(NotFoundException.class);
        Connection undone = instances.transaction();
        assertThat(fermata.joining(undone).executions().erase(id, ADMIN).isApplied())
                .isTrue();
        undone.rollback();
        assertThat(executions.get(id).state(Note.class).marks()).contains(MARK);

        Execution erased = executions.erase(id, ADMIN).execution();
        ExecutionChange repeat = executions.erase(id, Actor.of("another").withRole(Role.ADMIN));

        assertThat(repeat.isApplied()).isTrue();
        assertThat(repeat.execution()).isEqualTo(erased);
        assertThat(executions.await(id, AWAIT_TIMEOUT).status()).isEqualTo(ExecutionStatus.CANCELLED);
        assertThatThrownBy(() -> executions.start(start)).isInstanceOf(KeyConflictException.class);
    }

    private static Actor person(String name) {
        return Actor.of(MARK + "-" + name);
    }

    /** Looks at every column of every table, bytes included. */
    private List<String> tablesWithMark() {
        String either = MARK + "|" + HexFormat.of().formatHex(MARK.getBytes(UTF_8));
        return instances
                .database
                .column(String.class, "select tablename from pg_tables where schemaname = current_schema order by 1")
                .stream()
                .filter(table ->
                        instances.database.count("select count(*) from " + table + " t where t::text ~ ?", either) > 0)
                .toList();
    }

    private static List<MessageStatus> statuses(Fermata fermata) {
        return fermata.messages().list(MessageQuery.all(), PageRequest.first()).items().stream()
                .map(TrackedMessage::status)
                .toList();
    }

    private static JsonNode decisions(Fermata fermata) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        fermata.evidence().exportDecisions(Instant.EPOCH, Instant.now().plus(ofDays(1)), Evidence.Format.JSON, out);
        return Json.parse(out.toString(UTF_8)).as(JsonNode.class);
    }

    private static String export(Fermata fermata, UUID id) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        fermata.evidence().exportExecution(id, out);
        return out.toString(UTF_8);
    }
}
