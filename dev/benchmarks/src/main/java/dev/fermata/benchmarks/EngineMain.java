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

/** An engine's JVM. It reads an order a line, and answers each with a line. Between orders no engine runs in it. */
final class EngineMain {
    static final ObjectMapper JSON = new ObjectMapper();

    /** The first line. It holds a password, and so is not on the command line. */
    record Setup(List<String> arguments, Server.Address server) {}

    /**
     * One run.
     *
     * @param warmUp which of the entrant's warm-ups, or null for its workload
     * @param name for its flight recording
     */
    record Order(Scenario scenario, int entrant, @Nullable Integer warmUp, String name) {
        Workload workload(Options options) {
            Entrant chosen = scenario.entrants(options).get(entrant);
            return warmUp == null ? chosen.workload() : chosen.warmUps().get(warmUp);
        }
    }

    record Answer(@Nullable Figures figures, @Nullable String failure) {}

    private EngineMain() {}

    public static void main(String[] unused) throws IOException, InterruptedException {
        PrintStream answers = System.out;
        System.setOut(System.err);
        exitWithParent();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Setup setup = JSON.readValue(orders.readLine(), Setup.class);
        Options options = Options.parse(setup.arguments());
        for (String line = orders.readLine(); line != null; line = orders.readLine()) {
            Answer answer = run(JSON.readValue(line, Order.class), options, setup.server());
            settle();
            answers.writeBytes(JSON.writeValueAsBytes(answer));
            answers.println();
        }
        System.exit(0);
    }

    /** Waits for the compiler and the collector to finish, so that they take nothing from the next engine's turn. */
    private static void settle() throws InterruptedException {
        for (int look = 0; look < 50; look++) {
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

    private static Answer run(Order order, Options options, Server.Address server) {
        Path recording = options.jfr ? options.output.resolve(order.name() + ".jfr") : null;
        try {
            return new Answer(order.workload(options).run(server, new Profiling(recording, options.statements)), null);
        } catch (Exception e) {
            LoggerFactory.getLogger(EngineMain.class).error("{} failed", order.name(), e);
            return new Answer(null, Throwables.getRootCause(e).toString());
        }
    }
}
