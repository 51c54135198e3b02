package dev.fermata.internal.transition;

import static dev.fermata.identity.Assignees.user;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.event.Event;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.execution.Failure;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.ballot.Party;
import dev.fermata.internal.definition.DefinitionId;
import dev.fermata.internal.definition.Exit;
import dev.fermata.internal.definition.Question;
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

/** Any sequence of stimuli at any times, applied to one execution with a worker that keeps asking for approval. */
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
                            switch (suspension.standing().status()) {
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
            assertThat(suspension.standing().decisions())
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
    void aRepeatableStimulusSentTwiceInABatchChangesNoMoreThanOnce(@ForAll("scenarios") Scenario scenario) {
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
        private final Question question;
        private Instant now = Instant.EPOCH;
        private long ids;

        Run(Scenario scenario) {
            this(scenario, 1);
        }

        Run(Scenario scenario, int copies) {
            Level level = Level.of(user("manager"), Expiry.after(ofHours(2)));
            Question.Paths paths = new Question.Paths(
                    new Exit.To("review"), new Exit.To("review"), new Exit.End("late"), null, scenario.recorded());
            question = new Question(
                    "Title",
                    "null",
                    new Question.Policy(Collections.nCopies(scenario.levels(), level), scenario.onTimeout(), paths));
            Origin origin = Origin.of(ID, "t", new DefinitionId("w", 1), null, null, null);
            keep(transition().start(new Stimulus.Start(origin, null, "review", "{}", question)));
            for (Move move : scenario.moves()) {
                now = now.plus(move == Move.WAIT ? ofHours(1) : Duration.ZERO);
                Stimulus stimulus = stimulus(move);
                changes.add(keep(transition()
                        .apply(snapshot, false, Collections.nCopies(stimulus.isRepeatable() ? copies : 1, stimulus))));
            }
        }

        private Stimulus stimulus(Move move) {
            UUID current = snapshot.execution().suspensionId();
            Actor manager = Actor.of("manager");
            return switch (move) {
                case APPROVE -> decide(current, manager, Verdict.APPROVED);
                case REJECT -> decide(current, manager, Verdict.REJECTED);
                case OVERRIDE -> decide(current, Actor.of("admin").withRole(Role.ADMIN), Verdict.APPROVED);
                case STRANGER -> decide(current, Actor.of("stranger"), Verdict.APPROVED);
                case DECIDE_OLDEST -> decide(new UUID(0, 1), manager, Verdict.APPROVED);
                case EXPIRE -> new Stimulus.Expire(ID, current);
                case WAIT -> new Stimulus.Expire(ID, new UUID(0, 1));
                case CANCEL -> new Stimulus.Cancel("t", ID, null, null);
                case RETRY -> new Stimulus.Retry("t", ID, null, false);
                case WORK -> report(claim(), new Next.Suspend(question));
                case STALL -> report(claim(), new Next.Stall(Failure.of("step-failed", "")));
                case STALE_WORK -> report(newId(), new Next.Leave(new Exit.End("stale")));
            };
        }

        private static Stimulus decide(UUID id, Actor actor, Verdict verdict) {
            return new Stimulus.Act("t", id, Party.of(actor), new Motion.Decide(DecisionRequest.of(id, verdict), null));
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

        private Stimulus report(UUID token, Next next) {
            return new Stimulus.Advance(ID, token, newId(), "review", "{}", false, List.of(), next, null);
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
