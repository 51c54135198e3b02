package dev.fermata.testsupport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasesTest {
    @TempDir
    Path folder;

    @Test
    void recordingAddsAReleaseAndNeverReplacesOne() throws IOException {
        Releases releases = new Releases(folder, List.of("1.0"));
        releases.record("1.0", "names.txt", "a\nb");
        releases.record("1.0", "names.txt", "a\nb");
        releases.record("1.1", "names.txt", "a");

        assertThatThrownBy(() -> releases.record("1.0", "names.txt", "a")).hasMessageContaining("recorded already");
        assertThat(releases.read("names.txt")).isEqualTo(Map.of("1.0", "a\nb\n", "1.1", "a\n"));
    }

    @Test
    void aReleaseWhoseRecordIsMissingOrEmptyFails() throws IOException {
        Releases releases = new Releases(folder, List.of("1.0", "1.1"));
        releases.record("1.1", "names.txt", "a");
        assertThatThrownBy(() -> releases.read("names.txt")).hasMessageContainingAll("1.0", "missing or empty");

        releases.record("1.0", "names.txt", "");
        assertThatThrownBy(() -> releases.read("names.txt")).hasMessageContainingAll("1.0", "missing or empty");
    }

    @Test
    void theChangelogNamesTheReleases() {
        assertThat(Releases.versions()).contains("0.1.0");
    }
}
