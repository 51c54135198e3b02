package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.Checks;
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
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The second stage of building an approval: whom each level asks, and what a timeout does. */
final class LevelsBuilder<S> implements ApprovalSpec.Asked<S> {
    private final Problems problems;
    private final String name;
    private final OutcomesBuilder<S> outcomes;
    private final List<Function<S, Level>> levels = new ArrayList<>();
    private TimeoutBehavior onTimeout = TimeoutBehavior.FAIL;

    LevelsBuilder(Problems problems, String name, OutcomesBuilder<S> outcomes) {
        this.problems = problems;
        this.name = name;
        this.outcomes = outcomes;
    }

    List<Function<S, Level>> all() {
        return List.copyOf(levels);
    }

    TimeoutBehavior timeoutBehavior() {
        return onTimeout;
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
}
