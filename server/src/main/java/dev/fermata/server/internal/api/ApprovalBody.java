package dev.fermata.server.internal.api;

import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.approval.ApprovalRequest;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Words;
import dev.fermata.json.Json;
import dev.fermata.suspension.TimeoutBehavior;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of {@code POST /approvals}. */
record ApprovalBody(
        @Nullable String key,
        @Nullable String title,
        @Nullable Json payload,
        @Nullable Ask ask,
        @Nullable Duration timeout,
        @Nullable List<Escalation> escalations,
        @Nullable String onTimeout) {

    record Ask(@Nullable List<String> users, @Nullable List<String> groups) {}

    record Escalation(@Nullable Ask ask, @Nullable Duration timeout) {}

    ApprovalRequest toRequest(Actor initiator) {
        ApprovalRequest request = ApprovalRequest.of(
                        required("title", title), assignees("ask", ask), required("timeout", timeout))
                .withPayload(payload)
                .withInitiator(initiator);
        List<Escalation> levels = requireNonNullElse(escalations, List.of());
        for (int i = 0; i < levels.size(); i++) {
            request = escalated(request, "escalations[" + i + "]", levels.get(i));
        }
        if (onTimeout != null) {
            request = request.withTimeoutBehavior(checked("onTimeout", () -> finalBehavior(onTimeout)));
        }
        return key == null ? request : request.withKey(key);
    }

    private static ApprovalRequest escalated(ApprovalRequest request, String path, @Nullable Escalation given) {
        Escalation escalation = required(path, given);
        Assignees ask = assignees(path + ".ask", escalation.ask());
        Duration timeout = required(path + ".timeout", escalation.timeout());
        return checked(path, () -> request.withEscalation(ask, timeout));
    }

    private static Assignees assignees(String path, @Nullable Ask given) {
        Ask ask = required(path, given);
        return checked(path, () -> Assignees.of(ask.users(), ask.groups()));
    }

    /** Read as an enum, a wrong word would be answered with behaviours that a last level cannot have. */
    private static TimeoutBehavior finalBehavior(String word) {
        return Stream.of(TimeoutBehavior.AUTO_APPROVE, TimeoutBehavior.AUTO_REJECT, TimeoutBehavior.FAIL)
                .filter(behavior -> Words.spells(word, behavior))
                .findFirst()
                .orElseThrow(() ->
                        new InvalidInputException(Text.quote(word) + " is not one of autoApprove, autoReject, fail."));
    }
}
