package dev.fermata.cli.internal.config;

import dev.fermata.azure.AzureQueue;
import dev.fermata.azure.AzureSource;
import dev.fermata.azure.Encoding;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A queue in an Azure storage account. */
record AzureConfig(
        String connectionString,
        String queueName,
        @Nullable Encoding encoding,
        @Nullable Integer pollers,
        @Nullable Duration visibilityTimeout,
        @Nullable Duration longestIdlePause) {

    AzureQueue queue() {
        return Config.with(AzureQueue.of(connectionString, queueName), encoding, AzureQueue::withEncoding);
    }

    AzureSource source() {
        AzureSource source = Config.with(queue().source(), pollers, AzureSource::withPollers);
        source = Config.with(source, visibilityTimeout, AzureSource::withVisibilityTimeout);
        return Config.with(source, longestIdlePause, AzureSource::withLongestIdlePause);
    }
}
