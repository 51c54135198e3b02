package dev.fermata.internal.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.definition.ApprovalNode;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Node;
import dev.fermata.internal.definition.Question;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.workflow.ApprovalSpec;
import dev.fermata.workflow.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An approval while it is being described. The stages are one object; only the compiler tells them apart. */
final class ApprovalWriter<S>
        implements ApprovalSpec<S>, ApprovalSpec.Asked<S>, ApprovalSpec.Timed<S>, ApprovalSpec.Complete {
    private final FlowCompiler<S> compiler;
    private final String name;
    private final List<Function<S, Level>> levels = new ArrayList<>();
    private Function<S, String> title;
    private Function<S, ?> payload = state -> Json.NULL;
    private TimeoutBehavior onTimeout = TimeoutBehavior.FAIL;
    private @Nullable BiFunction<S, Decision, S> record;
    private @Nullable Supplier<Exit> timedOut;
    private @Nullable Supplier<Exit> rejected;

    ApprovalWriter(FlowCompiler<S> compiler, String name) {
        this.compiler = compiler;
        this.name = name;
        this.title = state -> name;
    }

    void describe(Function<ApprovalSpec<S>, Complete> description) {
        compiler.problems().check(name, () -> {
            if (!equals(description.apply(this)) || rejected == null) {
                throw new InvalidInputException("The approval must return the result of its own ifRejected.");
            }
            Checks.range("The number of levels", levels.size(), 1, Limits.LEVELS);
        });
    }

    Node<S> node(Exit approved) {
        Question.Paths paths = new Question.Paths(
                approved,
                rejected == null ? new Exit.End("unfinished") : rejected.get(),
                timedOut == null ? null : timedOut.get(),
                record != null);
        return new ApprovalNode<>(name, title, payload, List.copyOf(levels), onTimeout, record, paths);
    }

    @Override
    public ApprovalSpec<S> title(String fixed) {
        compiler.problems().check(name, () -> Checks.title(fixed));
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
    public Asked<S> ask(Assignees who, Duration timeout) {
        return escalateTo(who, timeout);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Duration timeout) {
        return escalateTo(who, timeout);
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
    public Asked<S> escalateTo(Assignees who, Duration timeout) {
        requireNonNull(who, "who");
        return escalateTo(state -> who, timeout);
    }

    @Override
    public Asked<S> escalateTo(Function<S, Assignees> who, Duration timeout) {
        compiler.problems().check(name, () -> Checks.duration("The timeout", timeout));
        return escalateTo(who, state -> Expiry.after(timeout));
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
        timedOut = compiler.route(name, path);
        return timingOutWith(TimeoutBehavior.BRANCH);
    }

    @Override
    public Timed<S> record(BiFunction<S, Decision, S> function) {
        if (record != null) {
            compiler.problems().add(name, "It records the decision twice. Do both things in one function.");
        }
        record = requireNonNull(function, "record");
        return this;
    }

    @Override
    public Complete ifRejected(Route<S> path) {
        rejected = compiler.route(name, path);
        return this;
    }

    private Timed<S> timingOutWith(TimeoutBehavior behavior) {
        onTimeout = behavior;
        return this;
    }
}
