package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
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
    private static final Duration RETURN_CHECK_INTERVAL = Duration.ofSeconds(2);
    private static final Reply WAIT_CUT_SHORT = Problem.UNAVAILABLE.reply(text("rest.waitCutShort"));

    private ApprovalRoutes() {}

    static void addTo(Router router) {
        router.describedIn("approvals.yaml");
        router.post("/approvals?wait", ApprovalRoutes::request);
        router.get("/approvals/{id}?wait", ApprovalRoutes::get);
    }

    private static HandlerResult request(Request request) {
        request.requireRole(Role.STARTER, actor -> text("rest.denied.requestApproval", actor));
        Duration wait = waitOf(request);
        Approvals approvals = request.tenant().approvals();
        ApprovalBody body = request.body(ApprovalBody.class);
        ApprovalRequest asked = body.toRequest(request.actor());
        Started<Approval> started =
                request.withKey(body.key(), key -> approvals.request(key == null ? asked : asked.withKey(key)));

        UUID id = started.value().id();
        Function<Approval, Reply> reply = approval -> Reply.createdIf(started.isNew(), "/approvals/" + id, approval);
        // The approval is committed, so the caller must learn its id even if the wait is cut short.
        Reply now = reply.apply(started.value());
        return shouldWait(started.value(), wait)
                ? new HandlerResult.Later(
                        () -> whilePending(approvals, started.value(), wait).thenApply(reply),
                        sizeOf(started.value()),
                        now)
                : now;
    }

    private static HandlerResult get(Request request) {
        Duration wait = waitOf(request);
        UUID id = request.id(given -> text("notFound.approval", given));
        Approvals approvals = request.tenant().approvals();
        Approval approval = visible(approvals.get(id), request);

        // After an escalation during the wait, the caller may no longer be allowed to see it.
        Function<Approval, Reply> reply = latest -> Reply.ok(visible(latest, request));
        return shouldWait(approval, wait)
                ? new HandlerResult.Later(
                        () -> whilePending(approvals, approval, wait).thenApply(reply),
                        sizeOf(approval),
                        WAIT_CUT_SHORT)
                : reply.apply(approval);
    }

    /** The engine's wait ends only with the approval. The requester must learn of a return too, so this polls. */
    private static CompletableFuture<Approval> whilePending(Approvals approvals, Approval approval, Duration wait) {
        boolean isReturnable =
                approval.suspension().voting().filter(Voting::isReturnable).isPresent();
        Duration part = isReturnable ? Comparators.min(wait, RETURN_CHECK_INTERVAL) : wait;
        Duration rest = wait.minus(part);
        return approvals
                .awaitAsync(approval.id(), part)
                .thenCompose(latest ->
                        shouldWait(latest, rest) ? whilePending(approvals, latest, rest) : completedFuture(latest));
    }

    private static Approval visible(Approval approval, Request request) {
        Actor actor = request.actor();
        // The engine would let these two see it as well. Asking it would cost each poll a query and a directory lookup.
        boolean owns = actor.hasRole(Role.ADMIN) || approval.initiator().equals(Optional.of(actor.id()));
        if (!owns
                && request.tenant()
                        .suspensions()
                        .find(approval.suspension().id(), actor)
                        .isEmpty()) {
            throw new NotFoundException(text("notFound.approval", approval.id()));
        }
        return approval;
    }

    private static int sizeOf(Approval approval) {
        return approval.suspension().payload().toString().length();
    }

    private static boolean shouldWait(Approval approval, Duration wait) {
        return approval.status() == ApprovalStatus.PENDING && wait.toMillis() > 0;
    }

    private static Duration waitOf(Request request) {
        return request.query().value("wait", ApprovalRoutes::parseWait).orElse(Duration.ZERO);
    }

    private static Duration parseWait(String text) {
        Duration wait = Times.duration(text);
        if (wait.isNegative() || wait.compareTo(LONGEST_WAIT) > 0) {
            throw new InvalidInputException(text("rest.waitRange", Text.quote(text), LONGEST_WAIT.toSeconds()));
        }
        return wait;
    }
}
