package dev.fermata.cli.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.profiles.Profile;

/** Only the choice: no provider is built. */
class AwsCredentialSourceTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            AWS_ACCESS_KEY_ID AWS_WEB_IDENTITY_TOKEN_FILE, region, KEYS
            AWS_WEB_IDENTITY_TOKEN_FILE AWS_PROFILE, role_arn, WEB_IDENTITY
            AWS_PROFILE AWS_CONTAINER_CREDENTIALS_FULL_URI, region, PROFILE
            AWS_REGION, sso_account_id, PROFILE
            AWS_REGION, role_arn, PROFILE
            AWS_CONTAINER_CREDENTIALS_FULL_URI, region, CONTAINER
            AWS_CONTAINER_CREDENTIALS_RELATIVE_URI, region, CONTAINER
            AWS_REGION, region, INSTANCE
            """)
    void theMachinesRoleIsUsedOnlyIfNothingElseIsSetUp(
            String variables, String profileKey, AwsCredentialSource expected) {
        List<String> set = List.of(variables.split(" "));
        Profile profile = Profile.builder()
                .name("default")
                .properties(Map.of(profileKey, "x"))
                .build();

        assertThat(AwsCredentialSource.detect(
                        setting -> set.contains(setting.environmentVariable()), Optional.of(profile)))
                .isEqualTo(expected);
    }
}
