package dev.fermata.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;

/** A second JVM on the test class path, for tests that need a process to die. */
public final class ChildJvm implements AutoCloseable {
    private static final Duration AWAIT_TIMEOUT = Duration.ofSeconds(90);
    private static final List<String> FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-Xmx256m",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8",
            "-Dguice_bytecode_gen_option=DISABLED");

    private final Process process;
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> outputEnded;

    private ChildJvm(Process process) {
        this.process = process;
        this.outputEnded = CompletableFuture.runAsync(this::readOutput, task -> {
            Thread reader = new Thread(task, "child-jvm-" + process.pid());
            reader.setDaemon(true);
            reader.start();
        });
    }

    public static ChildJvm start(Class<?> main, String... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.add(main.getName());
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        try {
            return new ChildJvm(builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Returns the first line of output, past or future, that contains a match of {@code regex}.
     *
     * @throws AssertionError with all the output, if the child ends or 90 seconds pass without such a line
     */
    public String awaitLine(String regex) {
        Pattern pattern = Pattern.compile(regex);
        waitFor(
                "print /" + regex + "/",
                () -> outputEnded.isDone() || firstLine(pattern).isPresent());
        return firstLine(pattern).orElseThrow(() -> failure("ended without printing /" + regex + "/"));
    }

    /** Standard output and standard error so far. */
    public String output() {
        return String.join("\n", lines);
    }

    /** Sends SIGKILL and waits for the end. */
    public void kill() {
        // By way of the handle, because Process would also close the pipe and lose the last lines.
        process.toHandle().destroyForcibly();
        awaitEnd();
    }

    /** Sends SIGTERM and waits for the end, shutdown hooks included. */
    public void terminate() {
        process.toHandle().destroy();
        awaitEnd();
    }

    /** Kills the child if it still runs. */
    @Override
    public void close() {
        kill();
    }

    private void awaitEnd() {
        waitFor("end", () -> !process.isAlive() && outputEnded.isDone());
    }

    private Optional<String> firstLine(Pattern pattern) {
        return lines.stream().filter(pattern.asPredicate()).findFirst();
    }

    private void waitFor(String action, BooleanSupplier done) {
        try {
            await().pollInterval(Duration.ofMillis(10))
                    .atMost(AWAIT_TIMEOUT)
                    .dontCatchUncaughtExceptions()
                    .until(done::getAsBoolean);
        } catch (ConditionTimeoutException e) {
            throw failure("did not " + action + " within " + AWAIT_TIMEOUT.toSeconds() + " seconds");
        }
    }

    private AssertionError failure(String what) {
        return new AssertionError("The child JVM " + what + ". Its output:\n" + output());
    }

    private void readOutput() {
        try (BufferedReader reader = process.inputReader(UTF_8)) {
            reader.lines().forEach(lines::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
