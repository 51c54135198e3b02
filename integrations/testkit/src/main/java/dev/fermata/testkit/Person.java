package dev.fermata.testkit;

import dev.fermata.Tenant;
import dev.fermata.execution.Execution;
import dev.fermata.execution.StartRequest;
import dev.fermata.identity.Actor;
import dev.fermata.internal.addon.Instance;
import dev.fermata.internal.text.Text;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.InboxQuery;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import dev.fermata.suspension.Verdict;
import dev.fermata.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A user that a test acts as. Reading the inbox first {@linkplain FermataTestKit#runUntilIdle runs until idle}, and a
 * decision does so before and after. Immutable.
 */
public final class Person {
    private static final int NAMED_IN_A_FAILURE = 10;
    private static final String NOT_BETWEEN_DIGITS = "(?!(?<=\\d)\\d)";

    private final FermataTestKit kit;
    private final Actor actor;
    private final String tenant;
    private final Predicate<Suspension> focus;

    Person(FermataTestKit kit, Actor actor, String tenant, Predicate<Suspension> focus) {
        this.kit = kit;
        this.actor = actor;
        this.tenant = tenant;
        this.focus = focus;
    }

    /** This person in another tenant than the default one. */
    public Person in(String otherTenant) {
        return new Person(kit, actor, otherTenant, focus);
    }

    /** This person, looking only at what this execution itself asks. */
    public Person about(Execution execution) {
        return new Person(
                kit,
                actor,
                execution.tenant(),
                focus.and(found -> found.executionId().equals(execution.id())));
    }

    /**
     * This person, looking only at suspensions whose title contains this text. A run of digits matches only as a whole,
     * so "Order 1" does not find "Order 12".
     */
    public Person about(String partOfTitle) {
        Predicate<String> title = Pattern.compile(NOT_BETWEEN_DIGITS + Pattern.quote(partOfTitle) + NOT_BETWEEN_DIGITS)
                .asPredicate();
        return new Person(kit, actor, tenant, focus.and(found -> title.test(found.title())));
    }

    /** Starts an execution as its initiator, and returns it once the engine is idle. */
    public <S> Execution start(Workflow<S> workflow, S state) {
        return start(StartRequest.of(workflow, state));
    }

    /** Like {@link #start(Workflow, Object)}, with a key. */
    public <S> Execution start(Workflow<S> workflow, String key, S state) {
        return start(StartRequest.of(workflow, state).withKey(key));
    }

    /** What waits for this person's vote, or for a correction of theirs, soonest deadline first. */
    public List<Suspension> inbox() {
        return all(page -> view().suspensions().inbox(InboxQuery.of(actor), page)).stream()
                .filter(focus)
                .toList();
    }

    /** Approves without a comment. */
    public Execution approve() {
        return approve(null);
    }

    /**
     * Approves the one suspension in the inbox.
     *
     * @return the execution that asked, once the engine is idle again
     * @throws AssertionError if the inbox holds none or several, or the decision does not count
     */
    public Execution approve(@Nullable String comment) {
        return decide(Verdict.APPROVED, request -> request.withComment(comment));
    }

    /** Rejects without a comment. */
    public Execution reject() {
        return reject(null);
    }

    /** Rejects, under the same rules as {@link #approve(String)}. */
    public Execution reject(@Nullable String comment) {
        return decide(Verdict.REJECTED, request -> request.withComment(comment));
    }

    /**
     * Decides with whatever the function adds, such as answers or edits, under the same rules as {@link
     * #approve(String)}. The decision names the present payload's digest.
     */
    public Execution decide(Verdict verdict, UnaryOperator<DecisionRequest> details) {
        List<Suspension> inbox = inbox();
        if (inbox.isEmpty()) {
            List<Suspension> pending = pending();
            throw new AssertionError(
                    actor + " has nothing to decide. Pending: " + describe(pending) + "." + exclusionFrom(pending));
        }
        if (inbox.size() > 1) {
            throw new AssertionError(actor + " has " + inbox.size() + " things to decide: " + describe(inbox)
                    + ". Pick one with about.");
        }
        Suspension seen = inbox.get(0);
        DecisionRequest request = DecisionRequest.of(seen.id(), verdict).withPayloadDigest(seen.payloadDigest());
        ActionResult result = view().suspensions().decide(details.apply(request), actor);
        if (!result.isAccepted()) {
            throw new AssertionError("The decision of " + actor + " did not count: " + result.status() + ".");
        }
        kit.runUntilIdle();
        return view().executions().get(result.suspension().executionId());
    }

    private Execution start(StartRequest request) {
        return kit.current(
                view().executions().start(request.withInitiator(actor)).value());
    }

    private List<Suspension> pending() {
        return all(page -> view().suspensions().list(SuspensionQuery.pending(), page));
    }

    private List<Suspension> all(Function<PageRequest, Page<Suspension>> list) {
        kit.runUntilIdle();
        Page<Suspension> page = list.apply(PageRequest.first());
        List<Suspension> all = new ArrayList<>(page.items());
        while (page.next().isPresent()) {
            page = list.apply(PageRequest.first().after(page.next().get()));
            all.addAll(page.items());
        }
        return all;
    }

    private String exclusionFrom(List<Suspension> pending) {
        return pending.stream()
                .filter(focus)
                .limit(NAMED_IN_A_FAILURE)
                .flatMap(found -> Instance.of(kit.fermata()).allowedActions(tenant, found, actor).exclusion().stream())
                .findFirst()
                .map(reason -> " " + reason)
                .orElse("");
    }

    private Tenant view() {
        return kit.fermata().tenant(tenant);
    }

    private static String describe(List<Suspension> suspensions) {
        List<String> some = suspensions.stream()
                .limit(NAMED_IN_A_FAILURE)
                .map(found -> Text.quote(found.title()) + " for "
                        + found.ask().map(String::valueOf).orElse("a signal"))
                .toList();
        return some.isEmpty()
                ? "none"
                : String.join(", ", some) + (some.size() < suspensions.size() ? " and more" : "");
    }
}
