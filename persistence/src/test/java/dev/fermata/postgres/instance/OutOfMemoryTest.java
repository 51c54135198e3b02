package dev.fermata.postgres.instance;

import static dev.fermata.execution.ExecutionStatus.COMPLETED;
import static dev.fermata.execution.ExecutionStatus.STALLED;
import static dev.fermata.postgres.fixture.Instances.reach;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.execution.Execution;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A full heap says nothing about an execution, so it must never decide one's outcome. */
class OutOfMemoryTest {
    private static final Instances INSTANCES = new Instances();
    private static final Map<String, AtomicInteger> CALLS = new ConcurrentHashMap<>();

    // spotless:off
    private static final Workflow<Order> CHECKOUT = Workflow.define("checkout", 1, Order.class, flow -> flow
            .step("charge", OutOfMemoryTest::charge)
            .retry(RetryPolicy.attempts(1))
            .ifFailed(failed -> failed.end("declined"))
            .end("paid"));
    // spotless:on

    private static final Fermata FERMATA = INSTANCES.start(CHECKOUT);

    /** Fails once, when a worker checks it before the charge or stores it afterwards. */
    record Order(String trouble, boolean charged) {
        @Override
        public boolean charged() {
            boolean onWorker = Thread.currentThread().getName().contains("worker");
            if (onWorker && trouble.equals(charged ? "after" : "before") && count("written " + trouble) == 1) {
                throw new OutOfMemoryError("Java heap space");
            }
            return charged;
        }
    }

    @AfterAll
    static void stop() throws Exception {
        INSTANCES.close();
    }

    @Test
    void aResultThatFindsNoRoomAtFirstIsStoredWithoutRepeatingItsStep() {
        assertPaidOnce("after");
    }

    @Test
    void aStateThatFindsNoRoomAtFirstUsesUpNoAttempt() {
        assertPaidOnce("before");
    }

    @Test
    void aStepThatRunsOutOfMemoryStallsInsteadOfTakingItsFailurePath() {
        assertStallsUntilRetried("inside");
    }

    @Test
    void soDoesOneWhoseLibraryWrapsTheError() {
        assertStallsUntilRetried("wrapped");
    }

    private static void assertPaidOnce(String trouble) {
        Execution ended = reach(FERMATA, FERMATA.start(CHECKOUT, new Order(trouble, false)), COMPLETED);

        assertThat(ended.outcome()).contains("paid");
        assertThat(CALLS.get(trouble)).hasValue(1);
    }

    private static void assertStallsUntilRetried(String trouble) {
        Execution stalled = reach(FERMATA, FERMATA.start(CHECKOUT, new Order(trouble, false)), STALLED);
        assertThat(stalled.error().orElseThrow().code()).isEqualTo("out-of-memory");

        FERMATA.executions().retry(stalled.id(), Actor.of("ops").withRole(Role.ADMIN));

        assertThat(reach(FERMATA, stalled, COMPLETED).outcome()).contains("paid");
    }

    private static Order charge(Order order) {
        boolean isFirst = count(order.trouble()) == 1;
        if (isFirst && order.trouble().equals("inside")) {
            throw new OutOfMemoryError("Java heap space");
        } else if (isFirst && order.trouble().equals("wrapped")) {
            throw new IllegalStateException(new OutOfMemoryError("Java heap space"));
        }
        return new Order(order.trouble(), true);
    }

    private static int count(String what) {
        return CALLS.computeIfAbsent(what, any -> new AtomicInteger()).incrementAndGet();
    }
}
