package dev.fermata.checks.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.checks.BuildModule;
import dev.fermata.testsupport.Releases;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CompatibilityTest {
    @Test
    void aProgramForAnyReleaseStillCompilesAndLinks() throws IOException {
        ClassLoader loader = getClass().getClassLoader();
        ApiListing today = new ApiListing(BuildModule.withCode().stream()
                .filter(BuildModule::isPublished)
                .flatMap(module -> ApiReader.read(module.name(), module.classes(), loader).stream())
                .toList());

        Releases.frozen("api.txt", today.toString())
                .forEach((version, released) -> assertThat(
                                ApiListing.parse(released).brokenBy(today))
                        .as("what breaks the API of %s", version)
                        .isEmpty());
    }
}
