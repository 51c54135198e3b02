package dev.fermata.cli.internal.config;

import static java.util.Objects.requireNonNull;

import com.azure.core.credential.TokenCredential;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.identity.WorkloadIdentityCredentialBuilder;
import dev.fermata.azure.AzureQueue;
import dev.fermata.azure.AzureSource;
import dev.fermata.azure.Encoding;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A queue in an Azure storage account. */
record AzureConfig(
        @Nullable String connectionString,
        @Nullable String queueName,
        @Nullable String url,
        @Nullable Identity identity,
        @Nullable String clientId,
        @Nullable Encoding encoding,
        @Nullable Integer pollers,
        @Nullable Duration visibilityTimeout,
        @Nullable Duration longestIdlePause) {

    /** Each is one credential, never a chain, so that a failure cannot end up as another identity. */
    enum Identity {
        MANAGED,
        WORKLOAD
    }

    AzureConfig {
        boolean byKey =
                connectionString != null && queueName != null && url == null && identity == null && clientId == null;
        boolean byIdentity = url != null && identity != null && connectionString == null && queueName == null;
        if (!byKey && !byIdentity) {
            throw new InvalidInputException("Give either \"connectionString\" and \"queueName\", or \"url\" and"
                    + " \"identity\" with an optional \"clientId\".");
        } else if (clientId != null) {
            clientId = Checks.key("clientId", clientId.strip());
        }
    }

    AzureQueue queue() {
        AzureQueue queue = url == null
                ? AzureQueue.of(requireNonNull(connectionString), requireNonNull(queueName))
                : AzureQueue.at(url, credential());
        return Config.with(queue, encoding, AzureQueue::withEncoding);
    }

    private TokenCredential credential() {
        if (identity == Identity.MANAGED) {
            return Config.with(
                            new ManagedIdentityCredentialBuilder(),
                            clientId,
                            ManagedIdentityCredentialBuilder::clientId)
                    .build();
        }
        // The cluster names the authority, so there is nothing to look up at Microsoft's public one.
        WorkloadIdentityCredentialBuilder workload = new WorkloadIdentityCredentialBuilder().disableInstanceDiscovery();
        try {
            return Config.with(workload, clientId, WorkloadIdentityCredentialBuilder::clientId)
                    .build();
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(
                    "A workload identity needs the variables AZURE_TENANT_ID, AZURE_CLIENT_ID and"
                            + " AZURE_FEDERATED_TOKEN_FILE. AKS sets them in a pod that has the label azure.workload.identity/use.");
        }
    }

    AzureSource source() {
        AzureSource source = Config.with(queue().source(), pollers, AzureSource::withPollers);
        source = Config.with(source, visibilityTimeout, AzureSource::withVisibilityTimeout);
        return Config.with(source, longestIdlePause, AzureSource::withLongestIdlePause);
    }
}
