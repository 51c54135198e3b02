package dev.fermata.internal.workflow.definition;

import com.google.common.collect.Lists;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalResult;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Verdict;
import java.util.List;

/**
 * How an approval ended. The deciding transaction stores it, and a worker puts it into the state.
 *
 * @param original the payload as it was first shown; empty if it was not edited
 */
public record Resolution(Verdict verdict, List<Decision> decisions, Json payload, List<Json> original)
        implements ApprovalResult {
    @Override
    public Decision decision() {
        return Lists.reverse(decisions).stream()
                .filter(decision -> decision.verdict() == verdict)
                .findFirst()
                .orElseThrow();
    }

    /** The result as it would be without edits to the payload. */
    public Resolution withoutEdits() {
        return new Resolution(
                verdict,
                decisions.stream().map(decision -> decision.withEdits(null)).toList(),
                originalPayload(),
                List.of());
    }

    public Resolution withoutAnswers() {
        return new Resolution(
                verdict,
                decisions.stream().map(decision -> decision.withAnswers(null)).toList(),
                payload,
                original);
    }

    @Override
    public Json originalPayload() {
        return original.isEmpty() ? payload : original.get(0);
    }
}
