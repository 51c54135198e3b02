package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.addon.EngineRules;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.json.Json;
import dev.fermata.queue.Binding;
import dev.fermata.queue.BindingSpec;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.signal.SignalRequest;
import dev.fermata.workflow.RetryPolicy;
import dev.fermata.workflow.Workflow;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A queue whose messages start a workflow, or signal its executions. */
public record BindingConfig(
        @Nullable SqsConfig sqs,
        @Nullable AzureConfig azure,
        String workflow,
        @Nullable String signal,
        @Nullable String keyedBy,
        @Nullable String user,
        @Nullable String initiator,
        @Nullable String name,
        @Nullable String tenant,
        @Nullable Integer attempts,
        @Nullable Integer concurrency,
        @Nullable Integer backlog,
        @Nullable Duration retention) {

    public BindingConfig {
        ForwardConfig.requireOneQueue(sqs, azure);
        if (keyedBy != null && !keyedBy.startsWith("/")) {
            throw new InvalidInputException(
                    "\"keyedBy\" must be a JSON pointer into the message, such as \"/" + keyedBy + "\".");
        } else if (signal != null && keyedBy == null) {
            throw new InvalidInputException("\"signal\" needs a \"keyedBy\", which finds the execution.");
        } else if (initiator != null && (signal != null || user != null)) {
            throw new InvalidInputException(
                    "\"initiator\" is for a binding that starts a workflow, and takes the place of \"user\".");
        } else if (initiator != null) {
            Checks.key("initiator", initiator);
        }
    }

    public String describe() {
        return source().name()
                + (signal == null ? " starts " : " sends " + signal + " to ")
                + workflow
                + (keyedBy == null ? "" : " by " + keyedBy)
                + (initiator == null ? "" : " for " + initiator);
    }

    Binding toBinding(WorkflowJars workflows) {
        Binding binding = action(workflows.newest(workflow), Actor.of(requireNonNullElse(user, "queue")));
        binding = Config.with(binding, name, Binding::withName);
        binding = Config.with(binding, tenant, Binding::withTenant);
        binding = Config.with(binding, attempts, (it, count) -> it.withRetry(RetryPolicy.attempts(count)));
        binding = Config.with(binding, concurrency, Binding::withConcurrency);
        binding = Config.with(binding, backlog, Binding::withBacklog);
        return Config.with(binding, retention, Binding::withRetention);
    }

    private <S> Binding action(Workflow<S> target, Actor sender) {
        BindingSpec<Json> feed = Binding.from(source()).read(message -> Json.parse(message.text()));
        String signalName = signal;
        if (signalName != null) {
            return feed.signal(
                    target,
                    this::keyOf,
                    body -> SignalRequest.fromInput(signalName, body, sender.withRole(Role.ADMIN)));
        }
        BindingSpec<Json> keyed = keyedBy == null ? feed : feed.keyedBy(this::keyOf);
        return initiator == null
                ? keyed.start(target, body -> EngineRules.initialState(target, body, sender))
                : keyed.start(
                        target, body -> EngineRules.initialState(target, body, initiatorOf(body)), this::initiatorOf);
    }

    private Actor initiatorOf(Json body) {
        String given = requireNonNull(initiator).strip();
        return Actor.of(given.startsWith("/") ? textAt(given, body) : given);
    }

    private String keyOf(Json body) {
        return textAt(requireNonNull(keyedBy), body);
    }

    private static String textAt(String pointer, Json body) {
        JsonNode value = body.as(JsonNode.class).at(JsonPointer.compile(pointer));
        if (!value.isTextual() && !value.isIntegralNumber()) {
            throw new InvalidInputException(
                    "The message has no string or whole number at " + Text.quote(pointer) + ".");
        }
        return value.asText();
    }

    private QueueSource source() {
        return sqs == null ? requireNonNull(azure).source() : sqs.source();
    }
}
