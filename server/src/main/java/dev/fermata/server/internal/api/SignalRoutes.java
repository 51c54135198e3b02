package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.error.NotAllowedException;
import dev.fermata.execution.ExecutionQuery;
import dev.fermata.execution.Executions;
import dev.fermata.execution.SignalResult;
import dev.fermata.execution.StartRequest;
import dev.fermata.execution.Started;
import dev.fermata.internal.addon.EngineRules;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.http.Problem;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.http.Request;
import dev.fermata.server.internal.http.Router;
import dev.fermata.signal.SignalRequest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sends signals. A sender need not be someone who may read the execution, so no reply here shows it. */
final class SignalRoutes {
    private record SignalBody(
            @Nullable String name,
            @Nullable String key,
            @Nullable Json payload) {
        /** The prefix is this object's path in the request's body. */
        SignalRequest from(Request request, String prefix) {
            SignalRequest signal = SignalRequest.fromInput(
                    required(prefix + "name", name), required(prefix + "payload", payload), request.actor());
            return request.withKey(
                    key, given -> given == null ? signal : checked(prefix + "key", () -> signal.withKey(given)));
        }
    }

    private record AddressedBody(
            @Nullable String workflow,
            @Nullable String key,
            @Nullable SignalBody signal,
            @Nullable Json orStartWith) {}

    private record ReceiptView(UUID executionId, SignalResult.Status status) {}

    private SignalRoutes() {}

    static void addTo(Router router) {
        router.describedIn("signals.yaml");
        router.post("/executions/{id}/signals", SignalRoutes::sendById);
        router.post("/signals", SignalRoutes::sendByKey);
    }

    private static Reply sendById(Request request) {
        SignalRequest signal = request.body(SignalBody.class).from(request, "");
        try {
            return replyTo(
                    request.tenant()
                            .executions()
                            .signal(request.id(given -> text("notFound.execution", given)), signal),
                    false);
        } catch (NotAllowedException refused) {
            // Throws "not found" instead, if the caller may not see the execution.
            ExecutionRoutes.visibleExecution(request);
            throw refused;
        }
    }

    private static Reply sendByKey(Request request) {
        AddressedBody body = request.body(AddressedBody.class);
        String workflow = required("workflow", body.workflow());
        String key = required("key", body.key());
        SignalRequest signal = required("signal", body.signal()).from(request, "signal.");
        Executions executions = request.tenant().executions();
        Json input = body.orStartWith();
        if (input != null && !input.equals(Json.NULL)) {
            Started<SignalResult> sent = executions.signalOrStart(
                    StartRequest.fromInput(workflow, input, request.actor()).withKey(key), signal);
            return replyTo(sent.value(), sent.isNew());
        }
        try {
            return replyTo(executions.signal(workflow, key, signal), false);
        } catch (NotAllowedException refused) {
            ExecutionQuery visible =
                    ExecutionQuery.all().withWorkflow(workflow).withKey(key).withReader(request.actor());
            throw executions.list(visible, PageRequest.first(1)).items().isEmpty()
                    ? EngineRules.unknownKey(workflow, key)
                    : refused;
        }
    }

    private static Reply replyTo(SignalResult result, boolean started) {
        UUID id = result.execution().id();
        return switch (result.status()) {
            case ACCEPTED, REPEATED ->
                Reply.createdIf(started, "/executions/" + id, new ReceiptView(id, result.status()));
            case ENDED -> Problem.EXECUTION_ENDED.reply(text("rest.signal.ended"));
            case NOT_AWAITED -> Problem.SIGNAL_NOT_AWAITED.reply(text("rest.signal.notAwaited"));
            case TOO_MANY_SIGNALS -> Problem.TOO_MANY_SIGNALS.reply(text("rest.signal.tooMany", Limits.INBOX));
        };
    }
}
