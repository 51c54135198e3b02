package dev.fermata.internal.workflow.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fermata.internal.approval.ballot.Eligibility;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to open a suspension, decide it and expire it without any of the workflow's code.
 *
 * @param returns how often the request has been returned before
 */
public record SuspensionDefinition(String title, String payload, Policy policy, Eligibility eligibility, int returns) {
    public SuspensionDefinition(String title, String payload, Policy policy) {
        this(title, payload, policy, Eligibility.OPEN, 0);
    }

    /**
     * What is stored with a suspension, the same at every level.
     *
     * @param onTimeout what happens when the last level expires
     * @param declared null if there are no rules
     * @param correction how long the initiator has to resubmit, if a return goes to them
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Policy(
            List<Level> levels,
            TimeoutBehavior onTimeout,
            Paths paths,
            @Nullable ApprovalRules declared,
            @Nullable Expiry correction) {
        public Policy {
            declared = ApprovalRules.none().equals(declared) ? null : declared;
        }

        public Policy(List<Level> levels, TimeoutBehavior onTimeout, Paths paths) {
            this(levels, onTimeout, paths, null, null);
        }

        public ApprovalRules rules() {
            return requireNonNullElse(declared, ApprovalRules.none());
        }

        public boolean allowsReturn() {
            return correction != null || paths.returned() != null;
        }

        /** The groups that any level asks. */
        public Set<String> groups() {
            return levels.stream()
                    .flatMap(level -> level.ask().groups().stream())
                    .collect(toSet());
        }

        public Policy withPaths(Paths newPaths) {
            return new Policy(levels, onTimeout, newPaths, declared, correction);
        }
    }

    /**
     * Where each result of the wait leads.
     *
     * @param recorded whether the result is put into the state, which needs a worker
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Paths(
            Exit approved,
            Exit rejected,
            @Nullable Exit timedOut,
            @Nullable Exit returned,
            boolean recorded) {
        public Exit of(Verdict verdict) {
            return switch (verdict) {
                case APPROVED -> approved;
                case REJECTED -> rejected;
                case RETURNED -> requireNonNull(returned, "No path is stored for a return");
            };
        }
    }
}
