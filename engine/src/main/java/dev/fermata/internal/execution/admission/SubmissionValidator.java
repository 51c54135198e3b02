package dev.fermata.internal.execution.admission;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.approval.form.Edits;
import dev.fermata.internal.approval.form.Schemas;
import dev.fermata.internal.execution.transition.SuspensionAction;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.json.JsonText;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.DecisionRequest;
import java.util.Optional;

/**
 * Checks answers, edits and corrections against a suspension's schemas. That can take a while, so it is done before the
 * transaction, which then only has to verify that the payload is still the one that was checked.
 */
public final class SubmissionValidator {
    private static final Json NO_ANSWERS = Json.parse("{}");

    private SubmissionValidator() {}

    /**
     * Returns empty, instead of throwing, if the input is invalid and the suspension has also closed or changed. The
     * transaction then reports that, which is more useful to the caller.
     */
    public static Optional<SuspensionAction.Checked> check(
            SuspensionRow suspension, DecisionRequest request, String actor, RecordFunctionCheck records) {
        String digest = suspension.digest();
        ApprovalRules rules = suspension.readPolicy().rules();
        try {
            checkAnswers(rules, request.answers());
            Optional<String> edited = request.edits()
                    .map(edits -> edit(rules, Json.parse(suspension.payload()), edits))
                    .map(Json::toString)
                    .filter(payload -> !payload.equals(suspension.payload()));
            records.checkDecision(suspension, request, actor, edited.orElse(null));
            return Optional.of(new SuspensionAction.Checked(digest, edited.orElse(null)));
        } catch (InvalidInputException e) {
            boolean stale = !request.payloadDigest().orElse(digest).equalsIgnoreCase(digest);
            if (suspension.isPending() && !stale) {
                throw e;
            }
            return Optional.empty();
        }
    }

    public static void checkCorrection(ApprovalRules rules, Json payload) {
        JsonText.withinLimits("payload", payload.toString());
        Edits.checkFields(payload, rules.editable());
        rules.payloadSchema()
                .ifPresent(schema -> Schemas.validate(text("definition.subject.payload"), schema, payload));
    }

    private static void checkAnswers(ApprovalRules rules, Optional<Json> answers) {
        if (answers.isPresent() && rules.form().isEmpty()) {
            throw new InvalidInputException(text("admission.noForm"));
        }
        rules.form()
                .ifPresent(form -> Schemas.validate(text("value.subject.answers"), form, answers.orElse(NO_ANSWERS)));
    }

    private static Json edit(ApprovalRules rules, Json payload, Json edits) {
        Json edited = Edits.apply(payload, edits, rules.editable());
        if (!edited.equals(payload)) {
            rules.payloadSchema()
                    .ifPresent(schema -> Schemas.validate(text("form.subject.editedPayload"), schema, edited));
        }
        return edited;
    }
}
