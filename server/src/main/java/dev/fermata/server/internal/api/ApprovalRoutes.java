package dev.fermata.server.internal.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Comparators;
import dev.fermata.approval.Approval;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.approval.ApprovalStatus;
import dev.fermata.approval.Approvals;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotFoundException;
import dev.fermata.execution.Started;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.text.Text;
import dev.fermata.internal.text.Times;
import dev.fermata.server.internal.http.HandlerResult;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.suspension.Voting;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Requests approvals that have no workflow, and waits for them. */
final class ApprovalRoutes {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
    private static final Duration LOOK_FOR_RETURN = Duration.ofSeconds(2);
    private static final Reply WAIT_CUT_SHORT =
            Problem.UNAVAILABLE.reply("The wait was cut short by a shutdown or a database outage. Ask again.");

    private ApprovalRoutes() {}

    static void addTo(Router router) {
        router.describedIn("approvals.yaml");
        router.post("/approvals?wait", ApprovalRoutes::request);
        router.get("/approvals/{id}?wait", ApprovalRoutes::get);
    }

    private static HandlerResult request(Request request) {
        request.requireRole(Role.STARTER, "request an approval");
        Duration wait = waitOf(request);
        Approvals approvals = request.tenant().approvals();
        ApprovalBody body = request.body(ApprovalBody.class);
        ApprovalRequest asked = body.toRequest(request.actor());
        Started<Approval> started =
                request.withKey(body.key(), key -> approvals.request(key == null ? asked : asked.withKey(key)));

        UUID id = started.value().id();
        Function<Approval, Reply> reply =
                approval -> Reply.createdIf(started.isNew(), "/approvals/" + id, ApprovalView.of(approval));
        // The approval is committed, so the caller must learn its id even if the wait is cut short.
        Reply now = reply.apply(started.value());
        return isWorthWaiting(started.value(), wait)
                ? new HandlerResult.Later(
                        () -> whilePending(approvals, started.value(), wait).thenApply(reply),
                        sizeOf(started.value()),
                        now)
                : now;
    }

    private static HandlerResult get(Request request) {
        Duration wait = waitOf(request);
        UUID id = request.id("approval");
        Approvals approvals = request.tenant().approvals();
        Approval approval = visible(approvals.get(id), request);

        // An escalation during the wait can take the approval out of the caller's sight.
        Function<Approval, Reply> reply = latest -> Reply.ok(ApprovalView.of(visible(latest, request)));
        return isWorthWaiting(approval, wait)
                ? new HandlerResult.Later(
                        () -> whilePending(approvals, approval, wait).thenApply(reply),
                        sizeOf(approval),
                        WAIT_CUT_SHORT)
                : reply.apply(approval);
    }

    /** The engine's wait ends only with the approval. A return needs its requester too, so it is looked for in between. */
    private static CompletableFuture<Approval> whilePending(Approvals approvals, Approval approval, Duration wait) {
        boolean isReturnable =
                approval.suspension().voting().filter(Voting::isReturnable).isPresent();
        Duration part = isReturnable ? Comparators.min(wait, LOOK_FOR_RETURN) : wait;
        Duration rest = wait.minus(part);
        return approvals
                .awaitAsync(approval.id(), part)
                .thenCompose(latest ->
                        isWorthWaiting(latest, rest) ? whilePending(approvals, latest, rest) : completedFuture(latest));
    }

    private static Approval visible(Approval approval, Request request) {
        Actor actor = request.actor();
        boolean owns = actor.hasRole(Role.ADMIN) || approval.initiator().equals(Optional.of(actor.id()));
        if (!owns
                && request.tenant()
                        .suspensions()
                        .find(approval.suspension().id(), actor)
                        .isEmpty()) {
            throw new NotFoundException("approval", approval.id());
        }
        return approval;
    }

    private static int sizeOf(Approval approval) {
        return approval.suspension().payload().toString().length();
    }

    private static boolean isWorthWaiting(Approval approval, Duration wait) {
        return approval.status() == ApprovalStatus.PENDING && wait.toMillis() > 0;
    }

    private static Duration waitOf(Request request) {
        return request.query().value("wait", ApprovalRoutes::parseWait).orElse(Duration.ZERO);
    }

    private static Duration parseWait(String text) {
        Duration wait = Times.duration(text);
        if (wait.isNegative() || wait.compareTo(LONGEST_WAIT) > 0) {
            throw new InvalidInputException(Text.quote(text) + " is not between 0 and " + LONGEST_WAIT.toSeconds()
                    + " seconds. To wait longer, ask again.");
        }
        return wait;
    }
}
