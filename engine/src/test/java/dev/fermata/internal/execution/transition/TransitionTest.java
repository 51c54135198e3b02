package dev.fermata.internal.execution.transition;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.approval.ballot.ActingUser;
import dev.fermata.internal.workflow.definition.DefinitionId;
import dev.fermata.internal.workflow.definition.Exit;
import dev.fermata.internal.workflow.definition.SuspensionDefinition;
import dev.fermata.suspension.Cause;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.TimeoutBehavior;
import dev.fermata.suspension.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** Any sequence of commands at any times, applied to one execution with a worker that keeps asking for approval. */
class TransitionTest {
    enum Move {
        APPROVE,
        REJECT,
        OVERRIDE,
        STRANGER,
        DECIDE_OLDEST,
        EXPIRE,
        CANCEL,
        RETRY,
        WORK,
        STALL,
        STALE_WORK,
        WAIT
    }

    record Scenario(int levels, TimeoutBehavior onTimeout, boolean recorded, List<Move> moves) {}

    @Provide
    Arbitrary<Scenario> scenarios() {
        Arbitrary<Move> moves = Arbitraries.frequencyOf(
                Tuple.of(1, Arbitraries.just(Move.CANCEL)),
                Tuple.of(12, Arbitraries.of(Move.WORK, Move.WAIT, Move.EXPIRE)),
                Tuple.of(20, Arbitraries.of(EnumSet.complementOf(EnumSet.of(Move.CANCEL)))));
        return Combinators.combine(
                        Arbitraries.integers().between(1, 3),
                        Arbitraries.of(EnumSet.complementOf(EnumSet.of(TimeoutBehavior.ESCALATE))),
                        Arbitraries.of(true, false),
                        moves.list().ofMinSize(10).ofMaxSize(60))
                .as(Scenario::new);
    }

    @Property(seed = "1", tries = 400)
    void eachSuspensionIsClosedByExactlyOneEventThatMatchesItsStatus(@ForAll("scenarios") Scenario scenario) {
        Run run = new Run(scenario);

        for (SuspensionRow suspension : run.snapshot.suspensions().values()) {
            List<String> closings = run.events.stream()
                    .filter(event -> suspension.id().equals(event.suspensionId())
                            && !event.type().equals(Event.SUSPENSION_CREATED))
                    .map(EventRow::type)
                    .toList();
            assertThat(closings)
                    .isEqualTo(
                            switch (suspension.state().status()) {
                                case PENDING -> List.of();
                                case RESUBMITTED -> List.of(Event.SUSPENSION_RESUBMITTED);
                                case APPROVED, REJECTED, RETURNED -> List.of(Event.SUSPENSION_DECIDED);
                                case SIGNALLED -> List.of(Event.SIGNAL_CONSUMED);
                                case EXPIRED -> List.of(Event.SUSPENSION_EXPIRED);
                                case CANCELLED -> List.of(Event.SUSPENSION_CANCELLED);
                            });
        }
    }

    @Property(seed = "2", tries = 400)
    void peopleDecideOnlyBeforeTheDeadlineAndTheClockOnlyAfterIt(@ForAll("scenarios") Scenario scenario) {
        for (SuspensionRow suspension : new Run(scenario).snapshot.suspensions().values()) {
            assertThat(suspension.state().decisions())
                    .hasSizeLessThanOrEqualTo(1)
                    .allSatisfy(decision -> {
                        assertThat(decision.at().isBefore(suspension.expiresAt()))
                                .isEqualTo(decision.cause() != Cause.TIMEOUT);
                        assertThat(decision.actor())
                                .isEqualTo(
                                        switch (decision.cause()) {
                                            case PERSON -> Optional.of("manager");
                                            case OVERRIDE, VOTERS_CHANGED -> Optional.of("admin");
                                            case TIMEOUT -> Optional.empty();
                                        });
                    });
        }
    }

    @Property(seed = "3", tries = 400)
    void statusWorkAndHistoryAgreeAfterEveryChangeAndAnEndIsFinal(@ForAll("scenarios") Scenario scenario) {
        Run run = new Run(scenario);

        for (Change change : run.changes) {
            Snapshot after = change.after();
            ExecutionStatus status = after.execution().status();
            assertThat(after.work() != null).isEqualTo(status == ExecutionStatus.RUNNING);
            assertThat(after.suspensions().values())
                    .filteredOn(SuspensionRow::isPending)
                    .hasSize(status == ExecutionStatus.SUSPENDED ? 1 : 0);
            assertThat(after.execution().endedAt() != null).isEqualTo(status.hasEnded());
            boolean refused = !Set.of(Reply.APPLIED, Reply.TOO_LATE)
                    .contains(change.replies().get(0));
            if (refused || change.before().execution().status().hasEnded()) {
                assertThat(after).isEqualTo(change.before());
                assertThat(change.events()).isEmpty();
            }
        }
        assertThat(run.events.stream().map(EventRow::seq))
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(1, run.snapshot.execution().lastSeq())
                                .boxed()
                                .toList());
    }

    @Property(seed = "4", tries = 400)
    void aRepeatableCommandSentTwiceInABatchChangesNoMoreThanOnce(@ForAll("scenarios") Scenario scenario) {
        Run once = new Run(scenario, 1);
        Run twice = new Run(scenario, 2);

        assertThat(twice.snapshot).isEqualTo(once.snapshot);
        assertThat(twice.events).isEqualTo(once.events);
    }

    private static final class Run {
        private static final UUID ID = new UUID(0, 0);

        final List<Change> changes = new ArrayList<>();
        final List<EventRow> events = new ArrayList<>();
        Snapshot snapshot;
        private final SuspensionDefinition suspensionDefinition;
        private Instant now = Instant.EPOCH;
        private long ids;

        Run(Scenario scenario) {
            this(scenario, 1);
        }

        Run(Scenario scenario, int copies) {
            Level level = Level.of(user("manager"), Expiry.after(ofHours(2)));
            SuspensionDefinition.Paths paths = new SuspensionDefinition.Paths(
                    new Exit.To("review"), new Exit.To("review"), new Exit.End("late"), null, scenario.recorded());
            suspensionDefinition = new SuspensionDefinition(
                    "Title",
                    "null",
                    new SuspensionDefinition.Policy(
                            Collections.nCopies(scenario.levels(), level), scenario.onTimeout(), paths));
            Origin origin = Origin.of(ID, "t", new DefinitionId("w", 1), null, null, null);
            keep(transition().start(new Command.Start(origin, null, "review", "{}", suspensionDefinition)));
            for (Move move : scenario.moves()) {
                now = now.plus(move == Move.WAIT ? ofHours(1) : Duration.ZERO);
                Command command = command(move);
                changes.add(keep(transition()
                        .apply(snapshot, false, Collections.nCopies(command.isRepeatable() ? copies : 1, command))));
            }
        }

        private Command command(Move move) {
            UUID current = snapshot.execution().suspensionId();
            Actor manager = Actor.of("manager");
            return switch (move) {
                case APPROVE -> decide(current, manager, Verdict.APPROVED);
                case REJECT -> decide(current, manager, Verdict.REJECTED);
                case OVERRIDE -> decide(current, Actor.of("admin").withRole(Role.ADMIN), Verdict.APPROVED);
                case STRANGER -> decide(current, Actor.of("stranger"), Verdict.APPROVED);
                case DECIDE_OLDEST -> decide(new UUID(0, 1), manager, Verdict.APPROVED);
                case EXPIRE -> new Command.Expire(ID, current);
                case WAIT -> new Command.Expire(ID, new UUID(0, 1));
                case CANCEL -> new Command.Cancel("t", ID, null, null);
                case RETRY -> new Command.Retry("t", ID, null, false);
                case WORK -> report(claim(), new NodeOutcome.Suspend(suspensionDefinition));
                case STALL -> report(claim(), new NodeOutcome.Stall(Failure.of("step-failed", "")));
                case STALE_WORK -> report(newId(), new NodeOutcome.Leave(new Exit.End("stale")));
            };
        }

        private static Command decide(UUID id, Actor actor, Verdict verdict) {
            return new Command.ApplyAction(
                    "t", id, ActingUser.of(actor), new SuspensionAction.Decide(DecisionRequest.of(id, verdict), null));
        }

        private UUID claim() {
            UUID token = newId();
            if (snapshot.work() != null) {
                snapshot = new Change(null, snapshot, List.of(), List.of(), List.of(), Map.of())
                        .withWork(snapshot.work().leased(token, now))
                        .after();
            }
            return token;
        }

        private Command report(UUID token, NodeOutcome next) {
            return new Command.Advance(ID, token, newId(), "review", "{}", false, List.of(), next, null);
        }

        private Change keep(Change change) {
            snapshot = change.after();
            events.addAll(change.events());
            return change;
        }

        private Transition transition() {
            return new Transition(now, this::newId);
        }

        private UUID newId() {
            return new UUID(0, ++ids);
        }
    }
}
