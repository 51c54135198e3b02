package dev.fermata.internal.definition;

import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is needed to open a suspension, decide it and expire it without any of the workflow's code. */
public record Question(String title, String payload, Policy policy) {

    /**
     * What is stored with a suspension.
     *
     * @param levels this level and those above it
     * @param onTimeout what happens when the last level expires
     */
    public record Policy(List<Level> levels, TimeoutBehavior onTimeout, Paths paths) {
        public TimeoutBehavior behaviorOfThisLevel() {
            return levels.size() > 1 ? TimeoutBehavior.ESCALATE : onTimeout;
        }

        public Policy leadingTo(Paths newPaths) {
            return new Policy(levels, onTimeout, newPaths);
        }

        public Policy escalated() {
            return new Policy(levels.subList(1, levels.size()), onTimeout, paths);
        }
    }

    /**
     * Where each ending of the wait leads.
     *
     * @param recorded whether the workflow wants the decision in its state, which takes a worker
     */
    public record Paths(
            Exit approved, Exit rejected, @Nullable Exit timedOut, boolean recorded) {
        public Exit of(Verdict verdict) {
            return verdict == Verdict.APPROVED ? approved : rejected;
        }
    }
}
