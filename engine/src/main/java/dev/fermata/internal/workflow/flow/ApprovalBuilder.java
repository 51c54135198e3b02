package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.ApprovalSpec.Asked;
import dev.fermata.workflow.ApprovalSpec.Timed;
import dev.fermata.workflow.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds what an approval asks, under which rules, whom each level asks, and what a timeout does. */
final class ApprovalBuilder<S> implements ApprovalSpec<S>, ApprovalSpec.Asked<S> {
    private final Problems problems;
    private final String name;
    private final List<Function<S, Level>> levels = new ArrayList<>();
    private final OutcomesBuilder<S> outcomes;
    private final List<Function<S, Assignees>> exclusions = new ArrayList<>();
    private Function<S, String> title;
    private Function<S, ?> payload = state -> Json.NULL;
    private ApprovalRules rules = ApprovalRules.none();
    private TimeoutBehavior onTimeout = TimeoutBehavior.FAIL;
    private boolean excludesEarlierApprovers;
    private @Nullable BiPredicate<S, S> harmlessEdit;

    ApprovalBuilder(FlowCompiler<S> compiler, String name) {
        this.problems = compiler.problems();
        this.name = name;
        this.outcomes = new OutcomesBuilder<>(compiler, name);

        this.title = state -> name;
    }

    void describe(Function<ApprovalSpec<S>, Complete> description) {
        problems.check(name, () -> {
            if (outcomes.isFinishedBy(description.apply(this))) {
                Checks.range("The number of levels", levels.size(), 1, Limits.LEVELS);
            } else {
                problems.add(name, "The approval must return the result of its own ifRejected.");
            }
        });
        outcomes.checkAgainst(rules);
        if (harmlessEdit != null && rules.editable().isEmpty() && rules.form().isEmpty()) {
            problems.add(name, "It says which edits are harmless, but its rules have no editable field and no form.");
        }
    }

    Node<S> node(Exit approved) {

        return new ApprovalNode<>(
                name,
                title,
                payload,
                this::rulesFor,
                excludesEarlierApprovers,
                rules.excludesInitiator(),
                !rules.editable().isEmpty(),
                harmlessEdit == null ? (before, after) -> false : harmlessEdit,
                List.copyOf(levels),
                onTimeout,
                outcomes::recordAll,
                outcomes.paths(approved));
    }

    @Override
    public ApprovalSpec<S> title(String fixed) {
        problems.check(name, () -> Checks.title(fixed));
        return title(state -> fixed);
    }

    @Override
    public ApprovalSpec<S> title(Function<S, String> computed) {
        title = requireNonNull(computed, "title");
        return this;
    }

    @Override
    public ApprovalSpec<S> payload(Function<S, ?> computed) {
        payload = requireNonNull(computed, "payload");
        return this;
    }

    @Override
    public ApprovalSpec<S> rules(ApprovalRules given) {
        if (!rules.equals(ApprovalRules.none())) {
            problems.add(name, "It is given rules twice. Combine them into one.");
        }
        rules = requireNonNull(given, "rules");
        return this;
    }

    @Override
    public ApprovalSpec<S> harmlessEdit(BiPredicate<S, S> test) {
        harmlessEdit = requireNonNull(test, "test");
        return this;
    }

    @Override
    public ApprovalSpec<S> exclude(Function<S, Assignees> people) {
        exclusions.add(requireNonNull(people, "people"));
        return this;
    }

    @Override
    public ApprovalSpec<S> excludeEarlierApprovers() {
        excludesEarlierApprovers = true;
        return this;
    }

    @Override
    public Asked<S> ask(Assignees who, Duration timeout) {
        return escalateTo(who, timeout);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Duration timeout) {
        return escalateTo(who, timeout);
    }

    @Override
    public Asked<S> ask(Assignees who, Expiry expiry) {
        return escalateTo(who, expiry);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Expiry expiry) {
        return escalateTo(who, expiry);
    }

    @Override
    public Asked<S> ask(Assignees who, Function<S, Expiry> expiry) {
        return escalateTo(who, expiry);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Function<S, Expiry> expiry) {
        return escalateTo(who, expiry);
    }

    @Override
    public Asked<S> quorum(Quorum quorum) {
        requireNonNull(quorum, "quorum");
        return quorum(state -> quorum);
    }

    @Override
    public Asked<S> quorum(Function<S, Quorum> quorum) {

        return refine((state, level) -> level.withQuorum(quorum.apply(state)));
    }

    @Override
    public Asked<S> remindAfter(Expiry when) {
        requireNonNull(when, "when");
        return refine((state, level) -> level.withRemindAfter(when));
    }

    @Override
    public Asked<S> remindEvery(Expiry interval) {
        if (interval.isFixed()) {
            problems.add(name, "Reminders need an interval to repeat at, not a fixed instant.");
        }
        return refine((state, level) -> level.withRemindEvery(interval));
    }

    @Override
    public Asked<S> keepPeople() {
        return refineEscalation("keepPeople", Level::keepingPeople);
    }

    @Override
    public Asked<S> keepVotes() {
        return refineEscalation("keepVotes", Level::keepingVotes);
    }

    @Override
    public Asked<S> escalateTo(Assignees who, Duration timeout) {
        requireNonNull(who, "who");
        return escalateTo(state -> who, timeout);
    }

    @Override
    public Asked<S> escalateTo(Function<S, Assignees> who, Duration timeout) {
        problems.check(name, () -> Checks.duration("The timeout", timeout));
        return escalateTo(who, state -> Expiry.after(timeout));
    }

    @Override
    public Asked<S> escalateTo(Assignees who, Expiry expiry) {
        requireNonNull(who, "who");
        return escalateTo(state -> who, expiry);
    }

    @Override
    public Asked<S> escalateTo(Function<S, Assignees> who, Expiry expiry) {
        requireNonNull(expiry, "expiry");
        return escalateTo(who, state -> expiry);
    }

    @Override
    public Asked<S> escalateTo(Assignees who, Function<S, Expiry> expiry) {
        requireNonNull(who, "who");
        return escalateTo(state -> who, expiry);
    }

    @Override
    public Asked<S> escalateTo(Function<S, Assignees> who, Function<S, Expiry> expiry) {
        levels.add(state -> Level.of(who.apply(state), expiry.apply(state)));
        return this;
    }

    @Override
    public Timed<S> onTimeoutApprove() {
        return timingOutWith(TimeoutBehavior.AUTO_APPROVE);
    }

    @Override
    public Timed<S> onTimeoutReject() {
        return timingOutWith(TimeoutBehavior.AUTO_REJECT);
    }

    @Override
    public Timed<S> onTimeoutFail() {
        return timingOutWith(TimeoutBehavior.FAIL);
    }

    @Override
    public Timed<S> onTimeout(Route<S> path) {
        outcomes.ifTimedOut(path);
        return timingOutWith(TimeoutBehavior.BRANCH);
    }

    private Timed<S> timingOutWith(TimeoutBehavior behavior) {
        onTimeout = behavior;
        return outcomes;
    }

    private Asked<S> refine(BiFunction<S, Level, Level> change) {
        Function<S, Level> latest = levels.remove(levels.size() - 1);
        levels.add(state -> change.apply(state, latest.apply(state)));
        return this;
    }

    private Asked<S> refineEscalation(String method, UnaryOperator<Level> change) {
        if (levels.size() == 1) {
            problems.add(name, method + " refers to the level before, so it must follow an escalateTo.");
        }
        return refine((state, level) -> change.apply(level));
    }

    private ApprovalRules rulesFor(S state) {
        ApprovalRules all = rules;
        for (Function<S, Assignees> exclusion : exclusions) {
            all = all.excluding(exclusion.apply(state));
        }
        return all;
    }
}
