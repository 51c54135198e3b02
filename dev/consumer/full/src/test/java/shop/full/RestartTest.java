package shop.full;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.embedded.LocalPostgres;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {
    @TempDir
    Path data;

    @Test
    void aModularApplicationDecidesAfterItAndItsDatabaseHaveRestarted() throws Exception {
        String asked = run("ask");
        String id = asked.split(" ")[0];

        assertEquals(id + " SUSPENDED false", asked);
        assertEquals(id + " COMPLETED true", run("approve"));
    }

    private String run(String action) throws Exception {
        try (LocalPostgres postgres = LocalPostgres.start(data)) {
            ProcessBuilder command = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "--module-path=../core/target/core-1.jar" + File.pathSeparator + "../core/target/dependency",
                    "--add-modules=ALL-MODULE-PATH",
                    "--module=shop.refunds/shop.refunds.Main",
                    action);
            command.environment().put("JDBC_URL", postgres.jdbcUrl());
            Process process = command.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertEquals(0, process.waitFor(), output);
            return output.lines().reduce((earlier, later) -> later).orElseThrow();
        }
    }
}
