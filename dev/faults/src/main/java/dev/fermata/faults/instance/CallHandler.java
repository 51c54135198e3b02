package dev.fermata.faults.instance;

import static java.time.Duration.ofSeconds;

import dev.fermata.Fermata;
import dev.fermata.error.UnavailableException;
import dev.fermata.execution.Execution;
import dev.fermata.execution.ExecutionStatus;
import dev.fermata.identity.Actor;
import dev.fermata.signal.SignalRequest;
import dev.fermata.suspension.ActionResult;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one call of the engine for a client, and formats the answer as an outcome and perhaps a detail. */
record CallHandler(Fermata fermata, Workflows workflows) {
    private static final Logger LOG = LoggerFactory.getLogger(CallHandler.class);

    String answer(String verb, String subject, String argument) {
        try {
            return call(verb, subject, argument);
        } catch (UnavailableException e) {
            return "unavailable";
        } catch (RuntimeException e) {
            LOG.error("{} {} {} failed.", verb, subject, argument, e);
            return "error " + e.toString().replace('\n', ' ');
        }
    }

    private String call(String verb, String subject, String argument) {
        return switch (verb) {
            case "start" ->
                "started "
                        + fermata.start(workflows.named(argument), subject, Job.named(subject))
                                .id();
            case "await" -> await(UUID.fromString(subject), ExecutionStatus.SUSPENDED);
            case "await-end" -> await(UUID.fromString(subject));
            case "read" ->
                "expires " + fermata.suspensions().get(UUID.fromString(subject)).expiresAt();
            case "approve" -> describe(fermata.suspensions().approve(UUID.fromString(subject), Actor.of(argument)));
            case "reject" -> describe(fermata.suspensions().reject(UUID.fromString(subject), Actor.of(argument)));
            case "cancel" ->
                fermata.executions().cancel(UUID.fromString(subject)).isApplied() ? "accepted" : "refused";
            case "signal" ->
                lowerCase(fermata.executions()
                        .signal(
                                UUID.fromString(subject),
                                SignalRequest.of(Workflows.PAID, argument).withKey(argument))
                        .status());
            case "pause" -> "paused " + fermata.schedules().pause(subject).name();
            case "health" -> {
                var problems = fermata.health().problems().keySet();
                yield problems.isEmpty() ? "ready" : "unhealthy " + problems;
            }
            default -> throw new IllegalArgumentException("There is no call named " + verb + ".");
        };
    }

    private String await(UUID id, ExecutionStatus... orStatuses) {
        Execution execution = fermata.executions().await(id, ofSeconds(3), orStatuses);
        Optional<?> detail =
                execution.status() == ExecutionStatus.SUSPENDED ? execution.suspensionId() : execution.outcome();
        return lowerCase(execution.status()) + detail.map(value -> " " + value).orElse("");
    }

    private static String describe(ActionResult result) {
        return lowerCase(result.status()) + " " + lowerCase(result.suspension().status());
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
