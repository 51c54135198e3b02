package dev.fermata.internal.workflow.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.workflow.definition.ApprovalNode;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.Node;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.json.Json;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Expiry;
import dev.fermata.workflow.ApprovalSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The first stage of building an approval: what is asked, and under which rules. */
final class ApprovalBuilder<S> implements ApprovalSpec<S> {
    private final FlowCompiler<S> compiler;
    private final String name;
    private final LevelsBuilder<S> levels;
    private final OutcomesBuilder<S> outcomes;
    private final List<Function<S, Assignees>> exclusions = new ArrayList<>();
    private Function<S, String> title;
    private Function<S, ?> payload = state -> Json.NULL;
    private ApprovalRules rules = ApprovalRules.none();
    private boolean excludesEarlierApprovers;
    private @Nullable BiPredicate<S, S> harmlessEdit;

    ApprovalBuilder(FlowCompiler<S> compiler, String name) {
        this.compiler = compiler;
        this.name = name;
        this.outcomes = new OutcomesBuilder<>(compiler, name);
        this.levels = new LevelsBuilder<>(compiler.problems(), name, outcomes);
        this.title = state -> name;
    }

    void describe(Function<ApprovalSpec<S>, Complete> description) {
        compiler.problems().check(name, () -> {
            if (outcomes.isFinishedBy(description.apply(this))) {
                Checks.range("The number of levels", levels.all().size(), 1, Limits.LEVELS);
            } else {
                compiler.problems().add(name, "The approval must return the result of its own ifRejected.");
            }
        });
        outcomes.checkAgainst(rules);
        if (harmlessEdit != null && rules.editable().isEmpty() && rules.form().isEmpty()) {
            compiler.problems()
                    .add(name, "It says which edits are harmless, but its rules have no editable field and no form.");
        }
    }

    Node<S> node(Exit approved) {
        SuspensionDefinition.Paths paths = outcomes.paths(approved);
        return new ApprovalNode<>(
                name,
                title,
                payload,
                this::rulesFor,
                excludesEarlierApprovers,
                rules.excludesInitiator(),
                !rules.editable().isEmpty(),
                harmlessEdit == null ? (before, after) -> false : harmlessEdit,
                levels.all(),
                levels.timeoutBehavior(),
                outcomes::recordAll,
                paths);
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
    public ApprovalSpec<S> rules(ApprovalRules given) {
        if (!rules.equals(ApprovalRules.none())) {
            compiler.problems().add(name, "It is given rules twice. Combine them into one.");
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
        return levels.escalateTo(who, timeout);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Duration timeout) {
        return levels.escalateTo(who, timeout);
    }

    @Override
    public Asked<S> ask(Assignees who, Expiry expiry) {
        return levels.escalateTo(who, expiry);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Expiry expiry) {
        return levels.escalateTo(who, expiry);
    }

    @Override
    public Asked<S> ask(Assignees who, Function<S, Expiry> expiry) {
        return levels.escalateTo(who, expiry);
    }

    @Override
    public Asked<S> ask(Function<S, Assignees> who, Function<S, Expiry> expiry) {
        return levels.escalateTo(who, expiry);
    }

    private ApprovalRules rulesFor(S state) {
        ApprovalRules all = rules;
        for (Function<S, Assignees> exclusion : exclusions) {
            all = all.excluding(exclusion.apply(state));
        }
        return all;
    }
}
