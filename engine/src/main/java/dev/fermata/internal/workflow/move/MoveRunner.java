package dev.fermata.internal.workflow.move;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.fermata.error.FermataException;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.internal.api.view.ExecutionView;
import dev.fermata.internal.execution.transition.Command;
import dev.fermata.internal.execution.transition.ExecutionRow;
import dev.fermata.internal.execution.transition.MovePlan;
import dev.fermata.internal.execution.transition.MoveRules;
import dev.fermata.internal.execution.transition.Origin;
import dev.fermata.internal.execution.transition.Reply;
import dev.fermata.internal.execution.transition.SuspensionRow;
import dev.fermata.internal.execution.write.BisectingRetry;
import dev.fermata.internal.execution.write.CommandResult;
import dev.fermata.internal.execution.write.WritePath;
import dev.fermata.internal.json.JsonText;
import dev.fermata.internal.store.ContentionException;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.VersionStore;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.workflow.definition.Definition;
import dev.fermata.internal.workflow.registry.WorkflowRegistry;
import dev.fermata.page.PageRequest;
import dev.fermata.version.Move;
import dev.fermata.version.MoveReport;
import dev.fermata.version.MoveResult;
import dev.fermata.version.Obstacle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one move. It keeps one page of executions in memory, and only counts of the others. */
public final class MoveRunner {
    private static final Logger LOG = LoggerFactory.getLogger(MoveRunner.class);
    private static final PageRequest PAGE = PageRequest.first(200);

    private record Candidate(Origin origin, String node, Command.Move command, MoveImpact impact) {}

    private record Outcome(
            UUID executionId,
            Optional<String> key,
            Optional<Obstacle> obstacle,
            boolean needsNewApproval,
            String detail)
            implements MoveResult {
        static Outcome of(Origin origin, Obstacle obstacle, String detail) {
            return new Outcome(origin.id(), Optional.ofNullable(origin.key()), Optional.of(obstacle), false, detail);
        }

        @Override
        public String toString() {
            return executionId + key.map(text -> " " + Text.quote(text)).orElse("") + ": " + detail;
        }
    }

    private record Totals(long moved, long needingNewApproval, Map<Obstacle, Long> obstacles) implements MoveReport {
        @Override
        public long stayed() {
            return obstacles.values().stream().mapToLong(Long::longValue).sum();
        }

        @Override
        public long stayed(Obstacle obstacle) {
            return obstacles.getOrDefault(obstacle, 0L);
        }
    }

    private final String tenant;
    private final WritePath writePath;
    private final VersionStore store;
    private final MoveRequest move;
    private final MovePlan plan;
    private final MoveImpact.Finder<?> impacts;
    private final Consumer<MoveResult> listener;
    private final boolean dryRun;
    private final List<Candidate> ready = new ArrayList<>();
    private final Map<Obstacle, Long> obstacles = new EnumMap<>(Obstacle.class);
    private long readyCharacters;
    private long moved;
    private long needingNewApproval;

    public MoveRunner(
            String tenant,
            Storage storage,
            WorkflowRegistry registry,
            WritePath writePath,
            Move move,
            Consumer<MoveResult> listener,
            boolean dryRun) {
        this.tenant = tenant;
        this.writePath = writePath;
        this.store = storage.versions();
        this.move = MoveRequest.of(move);
        this.plan = MovePlanner.of(this.move, registry, store);
        this.impacts = new MoveImpact.Finder<>(
                plan,
                Definition.of(this.move.to()),
                registry.find(plan.from()),
                store.shape(plan.from()).orElseThrow().nodes().stream()
                        .map(node -> plan.newNameOf(node.name()))
                        .collect(toSet()),
                storage.queries());
        this.listener = requireNonNull(listener, "each");
        this.dryRun = dryRun;
    }

    public MoveReport run() {
        for (Optional<PageRequest> page = Optional.of(PAGE); page.isPresent(); ) {
            VersionStore.Live live = store.live(tenant, plan.from(), page.get());
            for (ExecutionRow execution : live.executions().items()) {
                if (move.filter().test(new ExecutionView(execution))) {
                    prepare(execution, live).ifPresent(this::report);
                }
                // A state function can return far more than it was given, so the page is flushed by size too.
                if (readyCharacters >= Limits.BATCH_BYTES) {
                    flush();
                }
            }
            flush();
            page = live.executions().next().map(PAGE::after);
        }
        return new Totals(moved, needingNewApproval, obstacles);
    }

    /** Queues the execution for the next flush, or returns why it cannot move. */
    private Optional<Outcome> prepare(ExecutionRow execution, VersionStore.Live live) {
        Origin origin = execution.origin();
        SuspensionRow pending = execution.status() == ExecutionStatus.SUSPENDED
                ? live.suspensions().get(execution.suspensionId())
                : null;
        Optional<MoveRules.Objection> objection;
        try {
            objection = MoveRules.objection(plan, execution, pending, live.now());
        } catch (FermataException damaged) {
            return Optional.of(Outcome.of(origin, Obstacle.FAILED, Text.describe(damaged)));
        }
        if (objection.isPresent()) {
            return objection.map(found -> Outcome.of(origin, found.obstacle(), found.detail()));
        }
        String state;
        MoveImpact impact;
        try {
            String converted = JsonText.compact(move.state().apply(execution.state()));
            state = JsonText.withinLimits(text("definition.subject.newState"), converted);
            impact = impacts.of(execution, requireNonNull(pending), state);
        } catch (UnavailableException outage) {
            throw outage;
        } catch (RuntimeException e) {
            return Optional.of(
                    Outcome.of(origin, Obstacle.INVALID_STATE, "Its state cannot be converted. " + Text.describe(e)));
        }
        ready.add(new Candidate(
                origin,
                execution.node(),
                new Command.Move(origin.id(), pending.id(), plan, state, impact.refreshed(), impact.confirmations()),
                impact));
        readyCharacters += state.length()
                + (impact.refreshed() == null ? 0 : impact.refreshed().payload().length());
        return Optional.empty();
    }

    private void flush() {
        List<Outcome> outcomes = new ArrayList<>();
        try {
            if (dryRun) {
                ready.forEach(candidate -> outcomes.add(outcomeOf(candidate, Reply.APPLIED)));
            } else if (!ready.isEmpty()) {
                BisectingRetry.commit(
                        ready,
                        some -> commit(some, outcomes),
                        (candidate, failure) -> outcomes.add(outcomeOf(candidate, failure)));
            }
        } finally {
            // Moves that have committed are reported even if an outage ends the run.
            outcomes.forEach(this::report);
        }
        ready.clear();
        readyCharacters = 0;
    }

    private void commit(List<Candidate> candidates, List<Outcome> outcomes) {
        List<CommandResult> results = writePath.commit(Lists.transform(candidates, Candidate::command));
        for (int i = 0; i < results.size(); i++) {
            outcomes.add(outcomeOf(candidates.get(i), results.get(i).reply()));
        }
    }

    private Outcome outcomeOf(Candidate candidate, Reply reply) {
        Origin origin = candidate.origin();
        return switch (reply) {
            case APPLIED -> {
                String detail = (dryRun ? "It can move" : "It has moved") + " from " + Text.quote(candidate.node())
                        + " to " + Text.quote(plan.newNameOf(candidate.node())) + " of " + plan.to() + ".";
                MoveImpact impact = candidate.impact();
                Optional<String> key = Optional.ofNullable(origin.key());
                yield new Outcome(
                        origin.id(), key, Optional.empty(), impact.needsNewApproval(), detail + impact.describe());
            }
            case BUSY -> Outcome.of(origin, Obstacle.BUSY, "Another transaction had it locked. Run the move again.");
            case REPEATED, TOO_LATE, REFUSED, FENCED, KEY_CONFLICT, FULL, NOT_ALLOWED, DENIED, NOT_FOUND ->
                Outcome.of(origin, Obstacle.OVERTAKEN, "Its wait ended, or it was moved, after it had been read.");
        };
    }

    private Outcome outcomeOf(Candidate candidate, RuntimeException failure) {
        if (failure instanceof ContentionException) {
            return outcomeOf(candidate, Reply.BUSY);
        }
        LOG.error(
                "Execution {} could not be moved, and stays on {}.",
                candidate.origin().id(),
                plan.from(),
                failure);
        return Outcome.of(candidate.origin(), Obstacle.FAILED, Text.describe(failure));
    }

    private void report(Outcome outcome) {
        outcome.obstacle().ifPresentOrElse(obstacle -> obstacles.merge(obstacle, 1L, Long::sum), () -> moved++);
        needingNewApproval += outcome.needsNewApproval() ? 1 : 0;
        listener.accept(outcome);
    }
}
