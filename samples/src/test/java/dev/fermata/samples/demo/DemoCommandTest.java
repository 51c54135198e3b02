package dev.fermata.samples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** A demo that did start would run for ever, hence the timeout. */
@Timeout(120)
class DemoCommandTest {
    private final StringWriter errors = new StringWriter();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --prot                      | Unknown option: '--prot'
            --port eighty               | is not an int
            --port 65536                | between 0 and 65535
            --data=                     | must name a directory
            --data here --jdbc-url that | Give only one
            """)
    void aWrongFlagIsExplainedWithExitCode2(String flags, String explanation) {
        assertThat(run(flags.split(" "))).isEqualTo(2);
        assertThat(errors.toString()).contains(explanation);
    }

    @Test
    void aWrongUrlIsExplainedWithoutRepeatingIt() {
        assertThat(run("--jdbc-url", "postgres://app:hunter2@127.0.0.1/app")).isEqualTo(1);
        assertThat(errors.toString())
                .contains("must look like jdbc:postgresql:")
                .doesNotContain("hunter2");
    }

    @Test
    void aPortInUseIsExplainedAndLeavesNoDatabaseRunning(@TempDir Path data) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = Integer.toString(taken.getLocalPort());

            assertThat(run("--port", port, "--data", data.toString())).isEqualTo(1);

            assertThat(errors.toString())
                    .contains("Cannot listen on 127.0.0.1:" + port + ": another program is using that port")
                    .doesNotContain("\tat ", "BindException");
            assertThat(data.resolve("pgdata")).isDirectory().isDirectoryNotContaining("glob:**/postmaster.pid");
        }
    }

    private int run(String... flags) {
        return new CommandLine(new DemoCommand())
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(errors))
                .execute(flags);
    }
}
