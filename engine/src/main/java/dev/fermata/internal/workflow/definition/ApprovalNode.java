package dev.fermata.internal.workflow.definition;

import static dev.fermata.error.Localizable.text;

import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.SuspensionDefinition.Policy;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Suspends the execution until people decide.
 *
 * @param excludesEarlierApprovers whether those who approved at earlier stages may not vote
 * @param editable whether its rules allow edits
 * @param harmlessEdit given the state without an edit and the state with it, whether the edit needs no confirmation
 */
public record ApprovalNode<S>(
        String name,
        Function<S, String> title,
        Function<S, ?> payload,
        Function<S, ApprovalRules> rules,
        boolean excludesEarlierApprovers,
        boolean excludesInitiator,
        boolean editable,
        BiPredicate<S, S> harmlessEdit,
        List<Function<S, Level>> levels,
        TimeoutBehavior onTimeout,
        BiFunction<S, ApprovalResult, S> record,
        SuspensionDefinition.Paths paths)
        implements Node<S> {
    /** Evaluates the user's functions, so that the result is plain data. */
    public SuspensionDefinition suspensionFor(S state) {
        ApprovalContent content = contentFor(state);
        List<Level> asked = levels.stream().map(level -> level.apply(state)).toList();
        Policy policy = new Policy(asked, onTimeout, paths, rules.apply(state), null);
        return new SuspensionDefinition(content.title(), content.payload(), policy);
    }

    public ApprovalContent contentFor(S state) {
        String computed = title.apply(state);
        String fitted =
                computed == null || computed.isBlank() ? name : Text.truncate(computed, Limits.TITLE_CHARACTERS);
        String json = Json.of(payload.apply(state)).toString();
        return new ApprovalContent(fitted, JsonText.withinLimits(text("definition.subject.payload"), json));
    }

    /** Puts a {@link Resolution}, given as JSON, into the state. */
    public S recordResult(S state, String json) {
        return record.apply(state, JsonBinding.read(json, Resolution.class));
    }

    @Override
    public NodeKind kind() {
        return NodeKind.APPROVAL;
    }

    @Override
    public Exits exits() {
        return Exits.of(Map.of("approved", paths.approved()))
                .orElse("rejected", paths.rejected())
                .orElse("timedOut", paths.timedOut())
                .orElse("returned", paths.returned());
    }

    @Override
    public Dependencies dependencies() {
        return Dependencies.NONE;
    }
}
