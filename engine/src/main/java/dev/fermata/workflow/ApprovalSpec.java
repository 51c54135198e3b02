package dev.fermata.workflow;

import dev.fermata.identity.Assignees;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Expiry;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Describes an approval in three stages: who is asked, what happens if nobody answers, and where a rejection leads.
 * One that leaves a stage out does not compile.
 *
 * <p>Functions of the state run once, when the execution suspends. Their results are stored, so that any node can
 * decide or expire the suspension.
 */
public interface ApprovalSpec<S> {
    /** What the assignees read first; the node's name by default. */
    ApprovalSpec<S> title(String title);

    /** A title made from the state. It is cut at 1,000 characters. */
    ApprovalSpec<S> title(Function<S, String> title);

    /** What the assignees are shown, as JSON of at most 1 MiB; nothing by default. They never see the state. */
    ApprovalSpec<S> payload(Function<S, ?> payload);

    Asked<S> ask(Assignees who, Duration timeout);

    Asked<S> ask(Function<S, Assignees> who, Duration timeout);

    Asked<S> ask(Assignees who, Function<S, Expiry> expiry);

    Asked<S> ask(Function<S, Assignees> who, Function<S, Expiry> expiry);

    /** The stage that says what happens if nobody answers. Each escalation asks others instead of those before. */
    interface Asked<S> {
        Asked<S> escalateTo(Assignees who, Duration timeout);

        Asked<S> escalateTo(Function<S, Assignees> who, Duration timeout);

        Asked<S> escalateTo(Assignees who, Function<S, Expiry> expiry);

        Asked<S> escalateTo(Function<S, Assignees> who, Function<S, Expiry> expiry);

        /** Silence at the last level approves. */
        Timed<S> onTimeoutApprove();

        /** Silence at the last level rejects. */
        Timed<S> onTimeoutReject();

        /** Silence at the last level fails the execution. */
        Timed<S> onTimeoutFail();

        /** Silence at the last level takes this path. There is no decision to record. */
        Timed<S> onTimeout(Route<S> path);
    }

    /** The stage that says what becomes of the decision. */
    interface Timed<S> {
        /** Puts the decision into the state, before the approved or the rejected path runs. */
        Timed<S> record(BiFunction<S, Decision, S> record);

        /** The rejected path. It cannot fall through to the approved one. */
        Complete ifRejected(Route<S> path);
    }

    /** Shows the compiler that an approval is fully described. */
    interface Complete {}
}
