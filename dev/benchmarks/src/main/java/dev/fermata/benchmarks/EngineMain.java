package dev.fermata.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Throwables;
import dev.fermata.benchmarks.database.Server;
import dev.fermata.benchmarks.measure.Figures;
import dev.fermata.benchmarks.measure.Meter;
import dev.fermata.benchmarks.measure.Profiling;
import dev.fermata.benchmarks.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * An engine's JVM. It reads one request from each line, and answers each with a line. Between requests no engine runs
 * in it.
 */
final class EngineMain {
    static final ObjectMapper JSON = new ObjectMapper();

    /** The first line. It holds a password, and so is not on the command line. */
    record Setup(List<String> arguments, Server.Address server) {}

    /**
     * One run.
     *
     * @param warmUp which of the variant's warm-ups, or null for its workload
     * @param name for its flight recording
     */
    record RunRequest(
            Scenario scenario, int variant, @Nullable Integer warmUp, String name) {
        Workload workload(Options options) {
            Variant chosen = scenario.variants(options).get(variant);
            return warmUp == null ? chosen.workload() : chosen.warmUps().get(warmUp);
        }
    }

    record Answer(@Nullable Figures figures, @Nullable String failure) {}

    private EngineMain() {}

    public static void main(String[] unused) throws IOException, InterruptedException {
        PrintStream answers = System.out;
        System.setOut(System.err);
        exitWithParent();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Setup setup = JSON.readValue(requests.readLine(), Setup.class);
        Options options = Options.parse(setup.arguments());
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            Answer answer = run(JSON.readValue(line, RunRequest.class), options, setup.server());
            awaitIdleJvm();
            answers.writeBytes(JSON.writeValueAsBytes(answer));
            answers.println();
        }
        System.exit(0);
    }

    /** Waits for the compiler and the collector to finish, so that they take nothing from the next engine's run. */
    private static void awaitIdleJvm() throws InterruptedException {
        for (int attempt = 0; attempt < 50; attempt++) {
            Duration before = Meter.cpuTime();
            Thread.sleep(100);
            if (Meter.cpuTime().minus(before).toMillis() <= 10) {
                return;
            }
        }
    }

    /** A killed command must not leave a long run going. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the exit.
    private static void exitWithParent() {
        ProcessHandle.current().parent().orElseThrow().onExit().thenRun(() -> System.exit(1));
    }

    private static Answer run(RunRequest request, Options options, Server.Address server) {
        Path recording = options.jfr ? options.output.resolve(request.name() + ".jfr") : null;
        try {
            return new Answer(
                    request.workload(options).run(server, new Profiling(recording, options.statements)), null);
        } catch (Exception e) {
            LoggerFactory.getLogger(EngineMain.class).error("{} failed", request.name(), e);
            return new Answer(null, Throwables.getRootCause(e).toString());
        }
    }
}
