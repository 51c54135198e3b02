package dev.fermata.postgres.queue;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Invoices.PAYMENT;
import static dev.fermata.postgres.fixture.Invoices.TWICE;
import static dev.fermata.postgres.fixture.Invoices.awaitMessage;
import static dev.fermata.postgres.fixture.Invoices.invoice;
import static dev.fermata.postgres.fixture.Invoices.json;
import static dev.fermata.postgres.fixture.Invoices.started;
import static dev.fermata.postgres.fixture.ScriptedQueue.message;
import static dev.fermata.queue.MessageStatus.DISCARDED;
import static dev.fermata.queue.MessageStatus.DONE;
import static dev.fermata.queue.MessageStatus.DUPLICATE;
import static dev.fermata.queue.MessageStatus.PARKED;
import static dev.fermata.queue.MessageStatus.PENDING;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.identity.Assignees;
import dev.fermata.json.Json;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Invoices.Invoice;
import dev.fermata.postgres.fixture.Reviews;
import dev.fermata.postgres.fixture.ScriptedQueue;
import dev.fermata.queue.Binding;
import dev.fermata.queue.BindingSpec;
import dev.fermata.queue.Message;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.Payload;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.RetryPolicy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueueActionTest {
    private record Answer(UUID suspension, Verdict verdict, String comment) {}

    @RegisterExtension
    final Instances instances = new Instances();

    private final ScriptedQueue queue = new ScriptedQueue();
    private final BindingSpec<Invoice> invoices = Binding.from(queue).read(Invoice.class);

    @Test
    void unreadableMessagesAreParkedAtOnceWithAReasonAndTheRestOfTheirBatchRuns() {
        queue.decoder = raw -> raw.startsWith("%") ? Decoded.refused("The body is not base64.") : Decoded.of(raw);
        Fermata fermata = start(invoices.start(PAYMENT));

        queue.deliver(
                message("encoding", "%%"),
                message("syntax", "{\"number\":"),
                message("typo", "{\"nubmer\": \"x\", \"amount\": 1}"),
                message("type", "{\"number\": \"x\", \"amount\": \"1\"}"),
                message("null", "null"),
                message("untidy", "\uFEFF{\r\n\t\"amount\": 1,\r\n\t\"number\": \"ok\\u0000\"\r\n}\r\n"));

        awaitMessage(fermata, "untidy", DONE);
        assertThat(started(fermata)).containsExactly("ok\0");
        Map.of(
                        "encoding",
                        "not base64",
                        "syntax",
                        "not JSON",
                        "typo",
                        "Did you mean \"number\"?",
                        "type",
                        "whole number",
                        "null",
                        "must not be null")
                .forEach((id, reason) -> {
                    TrackedMessage parked = awaitMessage(fermata, id, PARKED);
                    assertThat(parked.error().orElseThrow()).contains(reason);
                    assertThat(parked.attempts()).isOne();
                });
    }

    @Test
    void aParkedMessageIsReplayedFromItsRawBodyByTheBindingAsItIsNow() {
        Fermata strict = start(invoices.start(PAYMENT));
        queue.deliver(message("a", "{\"number\": \"a\", \"amount\": 1, \"added\": true}"));
        UUID id = awaitMessage(strict, "a", PARKED).id();
        strict.close();
        Fermata fermata =
                start(Binding.from(queue).readKnownFields(Invoice.class).start(PAYMENT));

        assertThat(instances.start().messages().replay(id).isApplied()).isTrue();

        assertThat(awaitMessage(fermata, "a", DONE).error()).isEmpty();
        assertThat(fermata.messages().replay(id).isApplied()).isFalse();
        assertThat(fermata.messages().discard(id).message().status()).isEqualTo(DONE);
        assertThat(started(fermata)).containsExactly("a");
    }

    @Test
    void aBusinessKeyDropsARepeatAndParksAContradiction() {
        Fermata fermata = start(invoices.keyedBy(Invoice::number).start(PAYMENT));
        queue.deliver(message("first", json("7")), message("repeat", json("7")));
        UUID execution = awaitMessage(fermata, "first", DONE).executionId().orElseThrow();

        queue.deliver(message("other", "{\"number\": \"7\", \"amount\": 1}"), message("keyless", "{\"amount\": 1}"));

        assertThat(awaitMessage(fermata, "repeat", DUPLICATE).executionId()).contains(execution);
        assertThat(awaitMessage(fermata, "other", PARKED).error().orElseThrow())
                .contains("\"7\"", execution.toString());
        assertThat(awaitMessage(fermata, "keyless", PARKED).error()).contains("The business key must not be empty.");
        assertThat(started(fermata)).containsExactly("7");
    }

    @Test
    void aHandlerGetsEachBusinessKeyOnceUntilItsOwnerIsDiscarded() {
        List<String> handled = new CopyOnWriteArrayList<>();
        Fermata fermata = start(invoices.keyedBy(Invoice::number).handle((invoice, message) -> {
            handled.add(message.messageId());
            if (message.messageId().equals("first")) {
                throw new NonRetryableException("No such supplier.");
            }
        }));
        queue.deliver(message("first", json("7")));
        TrackedMessage parked = awaitMessage(fermata, "first", PARKED);
        queue.deliver(message("second", json("7")));
        awaitMessage(fermata, "second", DUPLICATE);

        assertThat(fermata.messages().discard(parked.id()).message().status()).isEqualTo(DISCARDED);
        queue.deliver(message("third", json("7")));

        awaitMessage(fermata, "third", DONE);
        assertThat(handled).containsExactly("first", "third");
    }

    @Test
    void eachRecordOfAnEnvelopeStartsOnceAndAnEmptyEnvelopeStartsNothing() {
        unwrapCommaSeparatedNumbers();
        Fermata fermata = start(invoices.start(PAYMENT));
        queue.deliver(message("first", "a,b,a"), message("test", ""));
        awaitMessage(fermata, "first", DONE);

        queue.deliver(message("overlap", "b,c"), message("repeat", "a"));

        awaitMessage(fermata, "test", DONE);
        awaitMessage(fermata, "overlap", DONE);
        awaitMessage(fermata, "repeat", DUPLICATE);
        assertThat(started(fermata)).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void anEnvelopeTakesEffectWhollyOrNotAtAll() {
        unwrapCommaSeparatedNumbers();
        Fermata fermata = start(invoices.keyedBy(Invoice::number).start(PAYMENT));
        fermata.start(PAYMENT, "taken", new Invoice("taken", 1));

        queue.deliver(message("mixed", "a,taken"), message("sound", "b"));

        awaitMessage(fermata, "mixed", PARKED);
        awaitMessage(fermata, "sound", DONE);
        assertThat(started(fermata)).containsExactlyInAnyOrder("taken", "b");
    }

    @Test
    void aFailingHandlerBacksOffAndIsParkedAfterItsLastAttempt() {
        List<Message> attempts = new CopyOnWriteArrayList<>();
        Fermata fermata = start(invoices.handle((invoice, message) -> {
                    attempts.add(message);
                    throw new AssertionError("down\0");
                })
                .withRetry(RetryPolicy.attempts(2).withBackoff(ofHours(1), ofHours(1))));
        queue.deliver(invoice("a"));
        eventually(() -> assertThat(awaitMessage(fermata, "a", PENDING).error()).isPresent());
        assertThat(attempts).hasSize(1);

        instances.database.advanceClock(ofHours(2));

        assertThat(awaitMessage(fermata, "a", PARKED).error().orElseThrow()).contains("AssertionError: down");
        assertThat(attempts).extracting(Message::attempt).containsExactly(1, 2);
        assertThat(attempts.get(1).idempotencyKey()).isEqualTo(attempts.get(0).idempotencyKey());
    }

    @Test
    void aRowThatTheDatabaseRefusesHoldsUpNoOtherOfItsBatch() {
        Fermata fermata = start(invoices.start(PAYMENT).withRetry(TWICE));
        instances.database.execute("alter table execution add check (state not like '%poison%')");

        queue.deliver(invoice("a"), invoice("poison"), invoice("b"), invoice("c"));

        assertThat(awaitMessage(fermata, "poison", PARKED).attempts()).isEqualTo(2);
        List.of("a", "b", "c")
                .forEach(id ->
                        assertThat(awaitMessage(fermata, id, DONE).attempts()).isOne());
    }

    @Test
    void aKeyThatAnOpenTransactionHoldsDelaysOnlyItsOwnMessageAndCostsNoAttempt() throws SQLException {
        Fermata fermata = start(invoices.keyedBy(Invoice::number).start(PAYMENT));
        Connection rival = instances.transaction();
        fermata.joining(rival).start(PAYMENT, "a", new Invoice("a", 100));

        queue.deliver(invoice("a"), invoice("b"));

        awaitMessage(fermata, "b", DONE);
        rival.rollback();
        assertThat(awaitMessage(fermata, "a", DONE).attempts()).isOne();
    }

    @Test
    void aDecisionIsMadeAsTheBindingsActorAndOneThatDoesNotCountIsParked() {
        Fermata fermata = start(Binding.from(queue)
                .read(Answer.class)
                .decideAs(
                        Reviews.MANAGER,
                        answer -> DecisionRequest.of(answer.suspension(), answer.verdict())
                                .withComment(answer.comment())));
        UUID open = ask(fermata, Reviews.request(ofDays(1)));
        UUID overdue = ask(fermata, Reviews.request(ofHours(1)));
        UUID foreign = ask(fermata, ApprovalRequest.of("Other", Assignees.user("someone"), ofDays(1)));
        UUID otherTenants = ask(fermata.tenant("acme"), Reviews.request(ofDays(1)));
        instances.database.advanceClock(ofHours(2));

        queue.deliver(
                answer("yes", open, "Approved"),
                answer("again", open, "approved"),
                answer("no", open, "REJECTED"),
                answer("late", overdue, "approved"),
                answer("unasked", foreign, "approved"),
                answer("elsewhere", otherTenants, "approved"));

        awaitMessage(fermata, "yes", DONE);
        awaitMessage(fermata, "again", DUPLICATE);
        Map.of(
                        "no",
                        "had closed",
                        "late",
                        "after the deadline",
                        "unasked",
                        "may not decide",
                        "elsewhere",
                        "There is no")
                .forEach((id, reason) -> assertThat(
                                awaitMessage(fermata, id, PARKED).error().orElseThrow())
                        .contains(reason));
        assertThat(fermata.suspensions().get(open).decisions()).singleElement().satisfies(decision -> {
            assertThat(decision.actor()).contains("manager");
            assertThat(decision.comment()).contains("By queue");
        });
    }

    @Test
    void aDecisionsAnswersAndEditsAreCheckedAndKept() {
        record Filled(UUID suspension, Json answers, Json edits) {}
        Fermata fermata = start(Binding.from(queue)
                .read(Filled.class)
                .decideAs(
                        Reviews.MANAGER,
                        filled -> DecisionRequest.approve(filled.suspension())
                                .withAnswers(filled.answers())
                                .withEdits(filled.edits())));
        Json form = Json.parse("""
                {"type": "object", "required": ["account"], "properties": {"account": {"type": "string"}}}""");
        UUID id = ask(
                fermata,
                Reviews.request(ofDays(1))
                        .withPayload(Map.of("amount", 480))
                        .withRules(ApprovalRules.none().withForm(form).withEditable("amount")));
        Json answers = Json.of(Map.of("account", "4711"));
        Json edits = Json.of(Map.of("amount", 120));

        queue.deliver(message(
                "blank", Json.of(new Filled(id, Json.parse("{}"), edits)).toString()));
        assertThat(awaitMessage(fermata, "blank", PARKED).error().orElseThrow()).contains("account");
        queue.deliver(message("filled", Json.of(new Filled(id, answers, edits)).toString()));
        awaitMessage(fermata, "filled", DONE);

        assertThat(fermata.suspensions().get(id).payload()).isEqualTo(edits);
        assertThat(fermata.suspensions().get(id).decisions().get(0).answers()).contains(answers);
    }

    @Test
    void aFormThatRequiresNothingNeedsNoAnswers() {
        Fermata fermata = start(
                Binding.from(queue).decideAs(Reviews.MANAGER, id -> DecisionRequest.approve(UUID.fromString(id))));
        UUID id = ask(
                fermata,
                Reviews.request(ofDays(1)).withRules(ApprovalRules.none().withForm(Json.parse("{}"))));

        queue.deliver(message("bare", id.toString()));

        awaitMessage(fermata, "bare", DONE);
        assertThat(fermata.suspensions().get(id).decisions()).hasSize(1);
    }

    private Fermata start(Binding binding) {
        return instances.start(instances.builder(PAYMENT).bind(binding));
    }

    private void unwrapCommaSeparatedNumbers() {
        queue.decoder = raw -> Decoded.of(Stream.of(raw.split(","))
                .filter(number -> !number.isEmpty())
                .map(number -> Payload.of(json(number), number))
                .toList());
    }

    private static UUID ask(Tenant tenant, ApprovalRequest request) {
        return tenant.approvals().request(request).value().suspension().id();
    }

    private static ReceivedMessage answer(String id, UUID suspension, String verdict) {
        return message(
                id,
                Json.of(Map.of("suspension", suspension, "verdict", verdict, "comment", "By queue"))
                        .toString());
    }
}
