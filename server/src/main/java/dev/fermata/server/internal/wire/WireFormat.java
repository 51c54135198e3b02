package dev.fermata.server.internal.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.fermata.approval.Approval;
import dev.fermata.error.FermataException;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.identity.Substitution;
import dev.fermata.internal.addon.shared.FailedMail;
import dev.fermata.internal.addon.shared.QuorumJson;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.Page;
import dev.fermata.queue.TrackedMessage;
import dev.fermata.schedule.Run;
import dev.fermata.schedule.Schedule;
import dev.fermata.schedule.Timetable;
import dev.fermata.server.internal.privacy.Delegations;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.Voting;
import dev.fermata.version.WorkflowVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The one JSON form of each of the public API's types, so that a route answers with the engine's own objects. A field
 * that is added here must be added to its schema in the OpenAPI document too.
 */
public final class WireFormat {
    private static final ObjectWriter WRITER = JsonBinding.writerWith(module());

    private record People(Optional<List<String>> voters, List<String> excludedUsers, List<String> removedUsers) {}

    private WireFormat() {}

    public static String write(Object value) {
        try {
            return JsonText.escapeLoneSurrogates(WRITER.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            // Jackson wraps what a getter throws, such as the error for a damaged row.
            throw e.getCause() instanceof FermataException cause ? cause : new UncheckedIOException(e);
        }
    }

    private static SimpleModule module() {
        SimpleModule module = new SimpleModule();
        module.addSerializer(Enum.class, new JsonSerializer<Object>() {
            @Override
            public void serialize(Object constant, JsonGenerator json, SerializerProvider provider) throws IOException {
                json.writeString(EnumNames.of((Enum<?>) constant));
            }
        });
        module.addSerializer(ReaderView.class, new JsonSerializer<>() {
            @Override
            public void serialize(ReaderView view, JsonGenerator json, SerializerProvider provider) throws IOException {
                provider.setAttribute(Actor.class, view.reader()).defaultSerializeValue(view.value(), json);
            }
        });
        module.addSerializer(
                Page.class,
                new WireForm<Object>()
                        .field("items", page -> ((Page<?>) page).items())
                        .field("next", page -> ((Page<?>) page).next()));
        addExecutions(module);
        addSuspensions(module);
        addApprovals(module);
        addSchedules(module);
        addMessages(module);
        return module;
    }

    private static void addExecutions(SimpleModule module) {
        form(module, Execution.class)
                .field("id", Execution::id)
                .field("workflow", Execution::workflow)
                .field("version", Execution::version)
                .field("key", Execution::key)
                .field("initiator", Execution::initiator)
                .field("slot", Execution::slot)
                .field("status", Execution::status)
                .field("node", Execution::node)
                .field("state", Execution::state)
                .field("outcome", Execution::outcome)
                .field("error", Execution::error)
                .field("suspensionId", Execution::suspensionId)
                .field("parentId", Execution::parentId)
                .field("progress", Execution::progress)
                .field("unwindingTo", Execution::unwindingTo)
                .field("stalledUndoKey", Execution::stalledUndoKey)
                .field("createdAt", Execution::createdAt)
                .field("endedAt", Execution::endedAt)
                .field("erasedAt", Execution::erasedAt);
        form(module, Event.class)
                .field("seq", Event::seq)
                .field("type", Event::type)
                .field("at", Event::at)
                .field("node", Event::node)
                .field("actor", Event::actor)
                .field("suspensionId", Event::suspensionId)
                .field("data", Event::data);
        form(module, WorkflowVersion.class)
                .field("workflow", WorkflowVersion::workflow)
                .field("version", WorkflowVersion::version)
                .field("liveExecutions", WorkflowVersion::liveExecutions)
                .field("held", WorkflowVersion::isHeld)
                .field("stranded", WorkflowVersion::isStranded);
    }

    private static void addSuspensions(SimpleModule module) {
        form(module, Suspension.class)
                .field("id", Suspension::id)
                .field("executionId", Suspension::executionId)
                .field("initiator", Suspension::initiator)
                .field("workflow", Suspension::workflow)
                .field("node", Suspension::node)
                .field("title", Suspension::title)
                .field("payload", Suspension::payload)
                .field("originalPayload", Suspension::originalPayload)
                .field("payloadDigest", Suspension::payloadDigest)
                .field("status", Suspension::status)
                .field("level", Suspension::level)
                .field("ask", Suspension::ask)
                .field("voting", Suspension::voting)
                .field("signal", Suspension::signal)
                .field("createdAt", Suspension::createdAt)
                .field("expiresAt", Suspension::expiresAt)
                .field("closedAt", Suspension::closedAt)
                .field("timeoutBehavior", Suspension::timeoutBehavior)
                .field("successorId", Suspension::successorId)
                .field("sweepError", Suspension::sweepError)
                .field("decisions", Suspension::decisions);
        WireForm<ApprovalRules> rules = new WireForm<ApprovalRules>()
                .field("forbidOverrides", ApprovalRules::forbidsOverrides)
                .field("requireCommentToReject", ApprovalRules::requiresCommentToReject)
                .field("requireSignIn", ApprovalRules::requiresSignIn)
                .field("form", ApprovalRules::form)
                .field("editable", ApprovalRules::editable)
                .field("payloadSchema", ApprovalRules::payloadSchema);
        form(module, Voting.class)
                .field("round", Voting::round)
                .field("quorum", voting -> QuorumJson.write(voting.quorum()))
                .field("tolerateRejections", voting -> voting.quorum().toleratesRejections())
                .field("approvalsNeeded", Voting::approvalsNeeded)
                .field("approvalsMissing", Voting::approvalsMissing)
                .field("votes", Voting::votes)
                .fieldByReader("delegates", (voting, reader) -> Delegations.shownTo(reader, voting))
                .field("claimedBy", Voting::claimedBy)
                .field("claimedUntil", Voting::claimedUntil)
                .field("nextReminderAt", Voting::nextReminderAt)
                .field("returnable", Voting::isReturnable)
                .field("correction", Voting::isCorrection)
                .fieldsOf(Voting::rules, rules)
                .fieldByReader(
                        "excludesCaller",
                        (voting, reader) -> voting.exclusionOf(reader).isPresent())
                .fieldByReader("people", WireFormat::people);
        form(module, Decision.class)
                .field("actor", Decision::actor)
                .field("verdict", Decision::verdict)
                .field("cause", Decision::cause)
                .field("comment", Decision::comment)
                .field("at", Decision::at)
                .field("onBehalfOf", Decision::onBehalfOf)
                .field("answers", Decision::answers)
                .field("edits", Decision::edits);
    }

    private static void addApprovals(SimpleModule module) {
        WireForm<Suspension> level = new WireForm<Suspension>()
                .field("payload", Suspension::payload)
                .field("originalPayload", Suspension::originalPayload)
                .field("payloadDigest", Suspension::payloadDigest)
                .field("suspensionId", Suspension::id)
                .field(
                        "decisions",
                        suspension -> suspension.voting().orElseThrow().votes());
        form(module, Approval.class)
                .field("id", Approval::id)
                .field("key", Approval::key)
                .field("initiator", Approval::initiator)
                .field("status", Approval::status)
                .field("cause", Approval::cause)
                .fieldsOf(Approval::suspension, level);
        form(module, Substitution.class)
                .field("id", Substitution::id)
                .field("absent", Substitution::absent)
                .field("substitute", Substitution::substitute)
                .field("from", Substitution::from)
                .field("until", Substitution::until)
                .field("status", Substitution::status)
                .field("namedBy", Substitution::namedBy)
                .field("namedAt", Substitution::namedAt)
                .field("endedBy", Substitution::endedBy)
                .field("endedAt", Substitution::endedAt);
    }

    private static void addSchedules(SimpleModule module) {
        WireForm<Timetable> timetable = new WireForm<Timetable>()
                .field("cron", Timetable::cron)
                .field("every", Timetable::interval)
                .field("alignedTo", Timetable::alignedTo)
                .field("zone", Timetable::zone);
        form(module, Schedule.class)
                .field("name", Schedule::name)
                .field("workflow", Schedule::workflow)
                .field("input", Schedule::input)
                .fieldsOf(Schedule::timetable, timetable)
                .field("missedSlots", Schedule::missedSlots)
                .field("catchUpLimit", Schedule::catchUpLimit)
                .field("overlap", Schedule::overlap)
                .field("declared", Schedule::isDeclared)
                .field("paused", Schedule::isPaused)
                .field("pausedBy", Schedule::pausedBy)
                .field("nextSlot", Schedule::nextSlot)
                .field("overdue", Schedule::isOverdue)
                .field("queuedRuns", Schedule::queuedRuns)
                .field("lastExecutionId", Schedule::lastExecutionId)
                .field("error", Schedule::error);
        form(module, Run.class)
                .field("slot", Run::slot)
                .field("cause", Run::cause)
                .field("status", Run::status)
                .field("executionId", Run::executionId)
                .field("error", Run::error);
    }

    private static void addMessages(SimpleModule module) {
        form(module, TrackedMessage.class)
                .field("id", TrackedMessage::id)
                .field("source", TrackedMessage::source)
                .field("messageId", TrackedMessage::messageId)
                .field("group", TrackedMessage::group)
                .field("status", TrackedMessage::status)
                .field("attempts", TrackedMessage::attempts)
                .field("error", TrackedMessage::error)
                .field("heldBy", TrackedMessage::heldBy)
                .field("executionId", TrackedMessage::executionId)
                .field("receivedAt", TrackedMessage::receivedAt)
                .field("endedAt", TrackedMessage::endedAt)
                .field("attributes", TrackedMessage::attributes)
                .field("body", TrackedMessage::body);
        form(module, FailedMail.class)
                .field("recipient", FailedMail::recipient)
                .field("suspensionId", FailedMail::suspensionId)
                .field("status", mail -> mail.dropped() ? "dropped" : "retrying")
                .field("error", FailedMail::error)
                .field("createdAt", FailedMail::createdAt);
    }

    private static <T> WireForm<T> form(SimpleModule module, Class<T> type) {
        WireForm<T> form = new WireForm<>();
        module.addSerializer(type, form);
        return form;
    }

    /** Lists of people are only for admins: they can be long, and they reveal the directory. */
    private static Optional<People> people(Voting voting, Actor reader) {
        return reader.hasRole(Role.ADMIN)
                ? Optional.of(new People(
                        voting.voters().map(WireFormat::sorted),
                        sorted(voting.excludedUsers()),
                        sorted(voting.removedUsers())))
                : Optional.empty();
    }

    private static List<String> sorted(Set<String> users) {
        return users.stream().sorted().toList();
    }
}
