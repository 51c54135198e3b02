package dev.fermata.postgres.execution;

import static dev.fermata.execution.ExecutionStatus.CANCELLED;
import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.FAILED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.execution.ExecutionStatus.SUSPENDED;
import static dev.fermata.identity.Assignees.user;
import static dev.fermata.postgres.fixture.Instances.eventually;
import static dev.fermata.postgres.fixture.Instances.history;
import static dev.fermata.postgres.fixture.Instances.reach;
import static dev.fermata.postgres.fixture.Instances.suspensionOf;
import static dev.fermata.postgres.fixture.Reviews.ADMIN;
import static dev.fermata.postgres.fixture.Reviews.MANAGER;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.event.Event;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.version.Move;
import dev.fermata.workflow.BatchSpec;
import dev.fermata.workflow.Ending;
import dev.fermata.workflow.Flow;
import dev.fermata.workflow.ItemPage;
import dev.fermata.workflow.NonRetryableException;
import dev.fermata.workflow.Workflow;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sub-workflows and items that have completed are undone by whichever ancestor fails or is cancelled. */
class ChildUndoTest {
    record Seat(int number, String booking) {}

    @RegisterExtension
    final Instances instances = new Instances();

    private final List<String> log = new CopyOnWriteArrayList<>();

    @Test
    void childrenAtAnyDepthAreUndoneInTurnWithTheirOwnCodeStateAndKeys() {
        Map<Integer, String> ranAs = new ConcurrentHashMap<>();
        Workflow<Seat> seat = Workflow.define(
                "seat",
                1,
                Seat.class,
                flow -> flow.step("book", (wanted, step) -> {
                            ranAs.put(
                                    wanted.number(),
                                    step.executionId() + " " + step.idempotencyKey() + " " + step.key());
                            return wanted;
                        })
                        .undo((booked, undo) -> {
                            String undoes =
                                    undo.executionId() + " " + undo.undoneKey().orElseThrow() + " " + undo.key();
                            log.add(undoes.equals(ranAs.get(booked.number())) ? "release " + booked.booking() : undoes);
                            return booked;
                        })
                        .step("confirm", wanted -> new Seat(wanted.number(), "B" + wanted.number()))
                        .end("booked"));
        Workflow<Note> leg = Workflow.define(
                "leg",
                1,
                Note.class,
                flow -> undoable(flow, "leg")
                        .parallel(
                                "seats",
                                seats -> seats.branch(
                                        "only",
                                        branch ->
                                                branch.subWorkflow("window", seat, note -> new Seat(2, ""), sub -> {})))
                        .end("done"));
        Workflow<Note> trip = Workflow.define(
                "trip",
                1,
                Note.class,
                flow -> undoable(
                                undoable(flow, "before")
                                        .subWorkflow("first", seat, note -> new Seat(1, ""), sub -> {})
                                        .subWorkflow("leg", leg, note -> note, sub -> {}),
                                "between")
                        .subWorkflow("last", seat, note -> new Seat(3, ""), sub -> {})
                        .fail("late", "It fails after its children."));
        Fermata fermata = instances.start(trip);

        Execution failed = reach(fermata, fermata.start(trip, "trip-1", Note.EMPTY.mark("own")), FAILED);

        assertThat(log)
                .containsExactly("release B3", "undo between", "release B2", "undo leg", "release B1", "undo before");
        assertThat(failed.state(Note.class).marks()).containsExactly("own");
    }

    @Test
    void itemsAreUndoneInTheReverseOfTheOrderInWhichTheyCompleted() {
        Workflow<Seat> seat = Workflow.define(
                "seat",
                1,
                Seat.class,
                flow -> releasable(flow)
                        .approval(
                                "review",
                                review -> review.ask(user("manager"), ofDays(1))
                                        .onTimeoutFail()
                                        .ifRejected(rejected -> rejected.fail("refused", "No.")))
                        .end("booked"));
        Workflow<Note> trip = Workflow.define(
                "trip",
                1,
                Note.class,
                flow -> flow.forEach("seats", seat, note -> seats(0, 4), each -> {})
                        .end("done"));
        Fermata fermata = instances.start(trip);
        Execution parent = fermata.start(trip, Note.EMPTY);
        eventually(() -> assertThat(childrenOf(fermata, parent)).hasSize(4));
        List<Execution> items = childrenOf(fermata, parent);

        for (int number : List.of(1, 2, 0)) {
            fermata.suspensions()
                    .approve(suspensionOf(fermata, items.get(number)).id(), MANAGER);
            reach(fermata, items.get(number), COMPLETED);
        }
        fermata.suspensions().reject(suspensionOf(fermata, items.get(3)).id(), MANAGER);

        reach(fermata, parent, FAILED);
        assertThat(log).containsExactly("release 3", "release 0", "release 2", "release 1");
    }

    @Test
    void aChildsVersionIsInUseUntilItsUndoHasRunEvenAfterItsParentHasMoved() {
        Workflow<Seat> seat =
                Workflow.define("seat", 1, Seat.class, flow -> releasable(flow).end("booked"));
        Workflow<Note> v1 = Workflow.define(
                "trip",
                1,
                Note.class,
                flow -> reviewed(flow.subWorkflow("seat", seat, note -> new Seat(7, ""), sub -> {})));
        Workflow<Note> v2 = Workflow.define("trip", 2, Note.class, flow -> reviewed(flow));
        Fermata old = instances.start(v1);
        Execution trip = reach(old, old.start(v1, Note.EMPTY), SUSPENDED);
        old.close();
        Fermata fermata = instances.start(v2);

        assertThat(fermata.workflows()
                        .move(Move.of(v1, v2, note -> note), result -> {})
                        .stayed())
                .isZero();
        assertThat(fermata.workflows().find("seat", 1).orElseThrow().liveExecutions())
                .isOne();
        assertThat(fermata.health().warnings().get("versions")).contains("seat v1");
        fermata.executions().cancel(trip.id());
        eventually(() -> assertThat(instances.database.column(String.class, "select workflow from work"))
                .containsExactly("seat"));
        instances.start(seat);

        reach(fermata, trip, CANCELLED);
        assertThat(log).containsExactly("release 7");
        assertThat(fermata.workflows().find("seat", 1).orElseThrow().liveExecutions())
                .isZero();
    }

    @Test
    void aChildIsNeitherErasedNorPurgedWhileAnAncestorMayUndoIt() {
        Workflow<Seat> seat =
                Workflow.define("seat", 1, Seat.class, flow -> releasable(flow).end("booked"));
        Workflow<Note> leg = Workflow.define(
                "leg",
                1,
                Note.class,
                flow -> flow.subWorkflow("seat", seat, note -> new Seat(7, ""), sub -> {})
                        .end("done"));
        Workflow<Note> trip = Workflow.define(
                "trip", 1, Note.class, flow -> reviewed(flow.subWorkflow("leg", leg, note -> note, sub -> {})));
        Fermata fermata = instances.start(instances.builder(trip).retention(ofHours(1)));
        Execution root = reach(fermata, fermata.start(trip, Note.EMPTY), SUSPENDED);
        Execution grandchild = fermata.executions()
                .list(ExecutionQuery.all().withWorkflow("seat"), PageRequest.first(1))
                .items()
                .get(0);
        instances.database.advanceClock(ofHours(2));

        assertThat(fermata.purge()).isZero();
        assertThat(fermata.executions().erase(grandchild.id(), ADMIN).isApplied())
                .isFalse();
        fermata.executions().cancel(root.id());

        reach(fermata, root, CANCELLED);
        assertThat(log).containsExactly("release 7");
        assertThat(fermata.executions().erase(grandchild.id(), ADMIN).isApplied())
                .isTrue();
        instances.database.advanceClock(ofHours(2));
        eventually(() -> {
            fermata.purge();
            assertThat(instances.database.count("select count(*) from child_undo"))
                    .isZero();
        });
    }

    @Test
    void aBatchUndoesItsCompletedItemsOnlyIfAskedAndThenPastTheLimitOnUndos() {
        int items = 60;
        int stepsEach = Limits.UNDOS / items + 1;
        Workflow<Seat> seat = Workflow.define("seat", 1, Seat.class, flow -> {
            Flow<Seat> steps = releasable(flow);
            for (int i = 1; i < stepsEach; i++) {
                steps = steps.step("extra " + i, same -> same).undo(same -> same);
            }
            return steps.end("booked");
        });
        Workflow<Note> trip = Workflow.define(
                "trip",
                1,
                Note.class,
                flow -> reviewed(undoable(
                        flow.batch("standing", seat, (note, cursor) -> ItemPage.of(seats(-2, 0), null), batch -> {})
                                .batch(
                                        "undone",
                                        seat,
                                        (note, cursor) -> ItemPage.of(seats(0, items), null),
                                        BatchSpec::undoCompletedItems),
                        "after")));
        Fermata fermata = instances.start(trip);
        Execution execution = reach(fermata, fermata.start(trip, Note.EMPTY), SUSPENDED);
        assertThat(instances.database.count("select max(length(agenda)) from execution"))
                .isLessThan(2_000);

        fermata.executions().cancel(execution.id());

        reach(fermata, execution, CANCELLED);
        assertThat(log.remove(0)).isEqualTo("undo after");
        assertThat(log)
                .containsExactlyInAnyOrderElementsOf(seats(0, items).stream()
                        .map(each -> "release " + each.number())
                        .toList());
        assertThat(history(fermata, execution.id()))
                .filteredOn(Event.UNDO_COMPLETED::equals)
                .hasSize(items * stepsEach + 1);
    }

    @Test
    void anItemsUndoStallsItsParentWhereSkippingItLeavesTheOtherItemsToBeUndone() {
        Workflow<Seat> seat = Workflow.define(
                "seat",
                1,
                Seat.class,
                flow -> flow.when("taken", wanted -> wanted.number() == 3, taken -> taken.fail("taken", "Taken."))
                        .step("book", wanted -> wanted)
                        .transactionalUndo((booked, undo) -> {
                            if (booked.number() == 1) {
                                throw new NonRetryableException("cannot release");
                            }
                            log.add("release " + booked.number());
                            return booked;
                        })
                        .end("booked"));
        Workflow<Note> trip = Workflow.define(
                "trip",
                1,
                Note.class,
                flow -> flow.batch(
                                "seats",
                                seat,
                                (note, cursor) -> ItemPage.of(seats(0, 4), null),
                                batch -> batch.concurrency(1).undoCompletedItems())
                        .fail("late", "It fails after its items."));
        Fermata fermata = instances.start(trip);
        Execution parent = reach(fermata, fermata.start(trip, Note.EMPTY), STALLED);

        fermata.executions().skipUndo(parent.id(), ADMIN, "Released by hand");

        reach(fermata, parent, FAILED);
        assertThat(log).containsExactly("release 2", "release 0");
        assertThat(fermata.executions().history(parent.id()))
                .filteredOn(event -> event.type().equals(Event.UNDO_SKIPPED))
                .extracting(event -> event.data().toString())
                .singleElement()
                .asString()
                .contains(childrenOf(fermata, parent).get(1).id().toString());
        assertThat(fermata.executions().retryFailedItems(parent.id()).isApplied())
                .as("a retry of the item that failed, whose effect would stand alone")
                .isFalse();
    }

    private static List<Execution> childrenOf(Fermata fermata, Execution parent) {
        return fermata
                .executions()
                .list(ExecutionQuery.all().withParentId(parent.id()), PageRequest.first(10))
                .items()
                .stream()
                .sorted(Comparator.comparing(child -> child.state(Seat.class).number()))
                .toList();
    }

    private static List<Seat> seats(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(number -> new Seat(number, ""))
                .toList();
    }

    private static Ending reviewed(Flow<Note> flow) {
        return flow.approval(
                        "review",
                        review -> review.ask(user("manager"), ofDays(1))
                                .onTimeoutFail()
                                .ifRejected(rejected -> rejected.end("no")))
                .end("yes");
    }

    private Flow<Seat> releasable(Flow<Seat> flow) {
        return flow.step("book", seat -> seat).undo(seat -> {
            log.add("release " + seat.number());
            return seat;
        });
    }

    private Flow<Note> undoable(Flow<Note> flow, String name) {
        return flow.step("open " + name, note -> note).undo(note -> {
            log.add("undo " + name);
            return note;
        });
    }
}
