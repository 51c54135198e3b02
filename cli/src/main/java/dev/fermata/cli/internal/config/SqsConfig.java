package dev.fermata.cli.internal.config;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.sqs.Envelope;
import dev.fermata.sqs.SqsQueue;
import dev.fermata.sqs.SqsSource;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** A queue on Amazon SQS. Credentials are searched for only if the file says so. */
record SqsConfig(
        String url,
        String region,
        @Nullable URI endpoint,
        @Nullable String accessKeyId,
        @Nullable String secretAccessKey,
        @Nullable String sessionToken,
        @Nullable Boolean defaultCredentials,
        @Nullable String profile,
        @Nullable Boolean webIdentity,
        @Nullable Integer pollers,
        @Nullable Duration waitTime,
        @Nullable Duration visibilityTimeout,
        List<Envelope> envelopes) {

    SqsConfig {
        Checks.key("region", region);
        long keys = Stream.of(accessKeyId, secretAccessKey)
                // The SDK also trims control characters.
                .filter(key -> key != null && !key.isBlank() && !key.trim().isEmpty())
                .count();
        long others = Stream.of(defaultCredentials, webIdentity, profile != null)
                .filter(Boolean.TRUE::equals)
                .count();
        if (others > 1 || keys != (others == 1 ? 0 : 2)) {
            throw new InvalidInputException("Give one of: \"accessKeyId\" and \"secretAccessKey\"; \"profile\";"
                    + " \"webIdentity: true\"; \"defaultCredentials: true\".");
        } else if (profile != null) {
            Checks.key("profile", profile);
        }
    }

    SqsQueue queue() {
        return Config.with(
                SqsQueue.at(url, Region.of(region.strip().toLowerCase(Locale.ROOT)), credentials()),
                endpoint,
                SqsQueue::withEndpoint);
    }

    SqsSource source() {
        SqsSource source = queue().source().withEnvelopes(envelopes.toArray(Envelope[]::new));
        source = Config.with(source, pollers, SqsSource::withPollers);
        source = Config.with(source, waitTime, SqsSource::withWaitTime);
        return Config.with(source, visibilityTimeout, SqsSource::withVisibilityTimeout);
    }

    private AwsCredentialsProvider credentials() {
        if (Boolean.TRUE.equals(defaultCredentials)) {
            return AwsCredentialSource.detect().provider();
        } else if (Boolean.TRUE.equals(webIdentity)) {
            return AwsCredentialSource.WEB_IDENTITY.provider();
        } else if (profile != null) {
            return ProfileCredentialsProvider.create(profile.strip());
        }
        return StaticCredentialsProvider.create(
                sessionToken == null
                        ? AwsBasicCredentials.create(accessKeyId, secretAccessKey)
                        : AwsSessionCredentials.create(accessKeyId, secretAccessKey, sessionToken));
    }
}
