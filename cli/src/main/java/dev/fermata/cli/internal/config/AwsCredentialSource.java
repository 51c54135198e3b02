package dev.fermata.cli.internal.config;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.utils.SystemSetting;

/**
 * The places where the AWS SDK looks for credentials, in its order. Its own chain goes on to the next when one fails,
 * so a refused service account would end up as the machine's role. Here only the first one that is configured is used.
 */
enum AwsCredentialSource {
    KEYS,
    WEB_IDENTITY,
    PROFILE,
    CONTAINER,
    INSTANCE;

    static AwsCredentialSource detect() {
        return detect(
                setting -> setting.getStringValue()
                        .filter(value -> !value.isBlank())
                        .isPresent(),
                ProfileFile.defaultProfileFile().profile("default"));
    }

    static AwsCredentialSource detect(Predicate<SystemSetting> isSet, Optional<Profile> defaultProfile) {
        if (isSet.test(SdkSystemSetting.AWS_ACCESS_KEY_ID)) {
            return KEYS;
        } else if (isSet.test(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)) {
            return WEB_IDENTITY;
        } else if (isSet.test(ProfileFileSystemSetting.AWS_PROFILE)
                || defaultProfile.filter(AwsCredentialSource::hasCredentials).isPresent()) {
            return PROFILE;
        } else if (isSet.test(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI)
                || isSet.test(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI)) {
            return CONTAINER;
        }
        return INSTANCE;
    }

    /** The provider makes no request until it is asked for credentials. */
    AwsCredentialsProvider provider() {
        return switch (this) {
            case KEYS ->
                AwsCredentialsProviderChain.of(
                        SystemPropertyCredentialsProvider.create(), EnvironmentVariableCredentialsProvider.create());
            case WEB_IDENTITY -> WebIdentityTokenFileCredentialsProvider.create();
            case PROFILE -> ProfileCredentialsProvider.create();
            case CONTAINER -> ContainerCredentialsProvider.builder().build();
            case INSTANCE -> InstanceProfileCredentialsProvider.create();
        };
    }

    /** A profile may hold no more than a region. */
    private static boolean hasCredentials(Profile profile) {
        return Stream.of("aws_access_key_id", "role_arn", "sso_account_id", "credential_process", "login_session")
                .anyMatch(profile.properties()::containsKey);
    }
}
