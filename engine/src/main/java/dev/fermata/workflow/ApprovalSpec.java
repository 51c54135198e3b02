package dev.fermata.workflow;

import dev.fermata.identity.Assignees;
import dev.fermata.suspension.ApprovalResult;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Decision;
import dev.fermata.suspension.Expiry;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Describes an approval in three stages: who is asked, what happens if nobody answers, and where a rejection leads. One
 * that leaves a stage out does not compile.
 *
 * <p>Functions of the state run when the execution suspends. Their results are stored, so that any instance can decide
 * or expire the suspension. If no level can reach its quorum, or one names a group that the directory does not know,
 * the execution stalls at once.
 */
public interface ApprovalSpec<S> {
    /** What the assignees read first; the node's name by default. */
    ApprovalSpec<S> title(String title);

    /** A title made from the state. It is cut at 1,000 characters. */
    ApprovalSpec<S> title(Function<S, String> title);

    /** What the assignees are shown, as JSON of at most 1 MiB; nothing by default. They never see the state. */
    ApprovalSpec<S> payload(Function<S, ?> payload);

    /** The rules for every level; none by default. Rules that allow edits need {@link Timed#recordResult}. */
    ApprovalSpec<S> rules(ApprovalRules rules);

    /**
     * Says which edits and form answers need no confirmation. Any other edit that changes the title or the payload of
     * an earlier stage voids that stage's approval, and that stage is asked again before the flow continues.
     *
     * @param test gets the state as it is recorded without the edit, and then with it
     */
    ApprovalSpec<S> harmlessEdit(BiPredicate<S, S> test);

    /**
     * {@linkplain ApprovalRules#excluding Excludes} the people whom the state names, in addition to those that the
     * rules exclude.
     */
    ApprovalSpec<S> exclude(Function<S, Assignees> people);

    /**
     * Excludes everyone who has approved at an earlier stage, in person or through a substitute. That covers this
     * execution, its ancestors, and the earlier children of any of them, but not children that run at the same time as
     * this one. It includes earlier passes through this node, unless a return has led to the same people being asked
     * again.
     */
    ApprovalSpec<S> excludeEarlierApprovers();

    /** Asks these people, who have this long from when the execution suspends. */
    Asked<S> ask(Assignees who, Duration timeout);

    /** Asks people whom the state names, for this long. */
    Asked<S> ask(Function<S, Assignees> who, Duration timeout);

    /** Asks these people until an expiry, such as some working days. */
    Asked<S> ask(Assignees who, Expiry expiry);

    /** Asks people whom the state names, until an expiry. */
    Asked<S> ask(Function<S, Assignees> who, Expiry expiry);

    /** Asks these people, until an expiry that is made from the state. */
    Asked<S> ask(Assignees who, Function<S, Expiry> expiry);

    /** Asks people whom the state names, until an expiry that is made from it. */
    Asked<S> ask(Function<S, Assignees> who, Function<S, Expiry> expiry);

    /**
     * The stage that refines the latest level, and says what happens if it times out. Each escalation is a new level.
     * By default its people replace the earlier ones, any one of them decides, and it starts with no votes.
     */
    interface Asked<S> {
        /** See {@link Level#withQuorum}. */
        Asked<S> quorum(Quorum quorum);

        /** A quorum made from the state. */
        Asked<S> quorum(Function<S, Quorum> quorum);

        /** Reminds once, this long after the level has opened. */
        default Asked<S> remindAfter(Duration delay) {
            return remindAfter(Expiry.after(delay));
        }

        /** See {@link Level#withRemindAfter}. */
        Asked<S> remindAfter(Expiry when);

        /** Reminds at this interval while the level is open. */
        default Asked<S> remindEvery(Duration interval) {
            return remindEvery(Expiry.after(interval));
        }

        /** See {@link Level#withRemindEvery}. */
        Asked<S> remindEvery(Expiry interval);

        /** See {@link Level#keepingPeople}. */
        Asked<S> keepPeople();

        /** See {@link Level#keepingVotes}. */
        Asked<S> keepVotes();

        /** Adds a level, which opens when the one before has expired and lasts this long from then. */
        Asked<S> escalateTo(Assignees who, Duration timeout);

        /** Escalates to people whom the state names, for this long. */
        Asked<S> escalateTo(Function<S, Assignees> who, Duration timeout);

        /** Escalates to these people until an expiry, such as some working days. */
        Asked<S> escalateTo(Assignees who, Expiry expiry);

        /** Escalates to people whom the state names, until an expiry. */
        Asked<S> escalateTo(Function<S, Assignees> who, Expiry expiry);

        /** Escalates to these people, until an expiry that is made from the state. */
        Asked<S> escalateTo(Assignees who, Function<S, Expiry> expiry);

        /** Escalates to people whom the state names, until an expiry that is made from it. */
        Asked<S> escalateTo(Function<S, Assignees> who, Function<S, Expiry> expiry);

        /**
         * A timeout at the last level approves. The deadline is first extended by any time in which no instance was
         * running. The approval stalls if there is no known voter, or if it has a form, tolerates rejections, or is
         * editable while a level needs more than any one person.
         */
        Timed<S> onTimeoutApprove();

        /** A timeout at the last level rejects. */
        Timed<S> onTimeoutReject();

        /** A timeout at the last level fails the execution. */
        Timed<S> onTimeoutFail();

        /** A timeout at the last level takes this path. There is no decision to record. */
        Timed<S> onTimeout(Route<S> path);
    }

    /** The stage that says how the decision is recorded and where it leads. It is recorded before any path runs. */
    interface Timed<S> {
        /** Puts the decision that settled the approval into the state. */
        Timed<S> record(BiFunction<S, Decision, S> record);

        /**
         * Puts the whole result into the state: every vote that counted, and the payload with its edits. Record
         * functions are also tried on edits and answers before those are accepted, so they must have no side effects.
         */
        Timed<S> recordResult(BiFunction<S, ApprovalResult, S> record);

        /**
         * Puts the answers to the form into the state, once for each approval that counted and has any, oldest first.
         */
        <A> Timed<S> recordAnswers(Class<A> type, BiFunction<S, A, S> record);

        /**
         * Lets a voter return the request for correction, which takes this path. To start the next round, with no
         * votes, end the path with a {@code goTo} to the approval.
         */
        Timed<S> ifReturned(Route<S> path);

        /** The rejected path. It cannot fall through to the approved one. */
        Complete ifRejected(Route<S> path);
    }

    /** Proves to the compiler that an approval is fully described. */
    interface Complete {}
}
