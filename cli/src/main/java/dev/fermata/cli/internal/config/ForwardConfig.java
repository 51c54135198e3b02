package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNull;

import dev.fermata.FermataBuilder;
import dev.fermata.error.InvalidInputException;
import dev.fermata.queue.adapter.QueueDestination;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue that receives events: those of the given types, or else all. */
public record ForwardConfig(
        String name, @Nullable SqsConfig sqs, @Nullable AzureConfig azure, List<String> events) {
    public ForwardConfig {
        requireOneQueue(sqs, azure);
    }

    static void requireOneQueue(@Nullable SqsConfig sqs, @Nullable AzureConfig azure) {
        if ((sqs == null) == (azure == null)) {
            throw new InvalidInputException("Give either \"sqs\" or \"azure\".");
        }
    }

    void applyTo(FermataBuilder builder) {
        QueueDestination destination = sqs == null
                ? requireNonNull(azure).queue().destination()
                : sqs.queue().destination();
        builder.forward(name, destination, events.toArray(String[]::new));
    }
}
