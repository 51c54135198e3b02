package dev.fermata.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.benchmarks.EngineMain.Answer;
import dev.fermata.benchmarks.EngineMain.RunRequest;
import dev.fermata.benchmarks.EngineMain.Setup;
import dev.fermata.benchmarks.workload.Clients;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command's end of an {@link EngineMain}. The JVM lives through all repetitions, so it is warmed up only once. */
final class EngineProcess implements AutoCloseable {
    private final Process process;
    private final BufferedWriter requests;
    private final BufferedReader answers;

    EngineProcess(Variant.Jvm jvm, Options options, Setup setup) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + jvm.heapMegabytes() + "m",
                "-Xmx" + jvm.heapMegabytes() + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dguice_bytecode_gen_option=DISABLED",
                "-Dhttp.maxConnections=" + Clients.THREADS,
                "-Dbenchmarks.output=" + options.output));
        if (options.jfr) {
            command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
        }
        command.addAll(options.jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), EngineMain.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        // Such variables would connect DBOS to its conductor service and open its admin server.
        builder.environment().keySet().removeIf(name -> name.startsWith("DBOS"));
        process = builder.start();
        requests = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
        send(setup);
    }

    Answer run(RunRequest request) {
        try {
            send(request);
            for (String line = answers.readLine(); line != null; line = answers.readLine()) {
                if (line.startsWith("{")) {
                    return EngineMain.JSON.readValue(line, Answer.class);
                }
                // The JVM's own messages, such as that it has run out of memory.
                System.err.println(line);
            }
            return new Answer(
                    null, "The JVM ended with status " + process.onExit().join().exitValue());
        } catch (IOException e) {
            return new Answer(null, "The JVM does not answer: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private void send(Object message) throws IOException {
        requests.write(EngineMain.JSON.writeValueAsString(message));
        requests.newLine();
        requests.flush();
    }
}
