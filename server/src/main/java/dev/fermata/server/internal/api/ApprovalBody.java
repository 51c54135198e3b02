package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Fields;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of {@code POST /approvals}. The first level's fields are not nested, to keep the simple case short. */
record ApprovalBody(
        @Nullable String key,
        @Nullable String title,
        @Nullable Json payload,
        @Nullable PeopleBody ask,
        @Nullable Json timeout,
        @Nullable Json quorum,
        @Nullable Boolean tolerateRejections,
        @Nullable Json remindAfter,
        @Nullable Json remindEvery,
        @Nullable List<LevelBody> escalations,
        @Nullable String onTimeout,
        @Nullable Exclusion exclude,
        @Nullable Boolean allowInitiator,
        @Nullable Boolean forbidOverrides,
        @Nullable Boolean requireCommentToReject,
        @Nullable Boolean requireSignIn,
        @Nullable Json form,
        @Nullable List<String> editable,
        @Nullable Json payloadSchema,
        @Nullable Json correctionTime,
        @Nullable CalendarBody calendar) {

    record Exclusion(
            @Nullable List<String> users,
            @Nullable List<String> groups,
            @Nullable Boolean initiator) {
        ApprovalRules toRules() {
            ApprovalRules rules =
                    Fields.isSet(initiator) ? ApprovalRules.none().excludingInitiator() : ApprovalRules.none();
            boolean namesNobody = (users == null || users.isEmpty()) && (groups == null || groups.isEmpty());
            return namesNobody
                    ? rules
                    : rules.excluding(PeopleBody.toAssignees("exclude", new PeopleBody(users, groups)));
        }
    }

    /** Without the key, which may also come from a header. */
    ApprovalRequest toRequest(Actor initiator) {
        DurationReader durations = new DurationReader(calendar);
        LevelBody first = new LevelBody(ask, timeout, quorum, tolerateRejections, remindAfter, remindEvery, null, null);
        ApprovalRequest request = ApprovalRequest.of(required("title", title), first.toLevel("", durations))
                .withPayload(payload)
                .withRules(rules())
                .withInitiator(initiator);
        List<LevelBody> levels = requireNonNullElse(escalations, List.of());
        for (int i = 0; i < levels.size(); i++) {
            request = escalated(request, "escalations[" + i + "]", levels.get(i), durations);
        }
        if (onTimeout != null) {
            request = request.withTimeoutBehavior(checked("onTimeout", () -> finalBehavior(onTimeout)));
        }
        request = durations
                .find("correctionTime", correctionTime)
                .map(request::withCorrectionTime)
                .orElse(request);
        durations.requireCalendarUsed();
        return request;
    }

    private ApprovalRules rules() {
        ApprovalRules rules = exclude == null ? ApprovalRules.none() : exclude.toRules();
        rules = Fields.isSet(allowInitiator) ? rules.allowingInitiator() : rules;
        rules = Fields.isSet(forbidOverrides) ? rules.forbiddingOverrides() : rules;
        rules = Fields.isSet(requireCommentToReject) ? rules.requiringCommentToReject() : rules;
        rules = Fields.isSet(requireSignIn) ? rules.requiringSignIn() : rules;
        rules = Fields.applied("form", form, rules, ApprovalRules::withForm);
        rules = Fields.applied("payloadSchema", payloadSchema, rules, ApprovalRules::withPayloadSchema);
        return Fields.applied(
                "editable",
                editable,
                rules,
                (before, fields) -> fields.isEmpty() ? before : before.withEditable(fields.toArray(String[]::new)));
    }

    private static ApprovalRequest escalated(
            ApprovalRequest request, String path, @Nullable LevelBody given, DurationReader durations) {
        Level level = required(path, given).toLevel(path + ".", durations);
        return checked(path, () -> request.withEscalation(level));
    }

    /** Not read as an enum, whose error message would also offer behaviours that a last level cannot have. */
    private static TimeoutBehavior finalBehavior(String word) {
        return Stream.of(TimeoutBehavior.AUTO_APPROVE, TimeoutBehavior.AUTO_REJECT, TimeoutBehavior.FAIL)
                .filter(behavior -> EnumNames.matches(word, behavior))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        text("check.notOneOf", Text.quote(word), "autoApprove, autoReject, fail")));
    }
}
