package dev.fermata.checks.dumps;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/**
 * Writes a release's dump. Its name keeps it out of the ordinary build:
 *
 * <pre>mvn -pl dev/checks -am test -Dtest=WriteDump -Ddump=0.1.0</pre>
 */
class WriteDump {
    @Test
    void write() throws Exception {
        String release = System.getProperty("dump", "");
        assertThat(release).as("the release, given as -Ddump=1.2.3").matches("\\d+\\.\\d+\\.\\d+");

        Files.writeString(Dump.FOLDER.resolve(release + ".sql"), Dump.make().sql());
    }
}
