package dev.fermata.faults.cluster;

import dev.fermata.faults.instance.InstanceMain;
import dev.fermata.faults.ledger.Ledger;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The three running instances, and the load balancer in front of them. */
public final class Instances implements AutoCloseable {
    public static final int COUNT = 3;

    /** An instance lives for a minute or so, which the optimising compiler would spend on compiling. */
    private static final List<String> FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms192m",
            "-Xmx256m",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-Dguice_bytecode_gen_option=DISABLED");

    private final String classPath;
    private final Map<String, String> environment;
    private final Path logs;
    private final Ledger ledger;
    private final List<Instance> running = new CopyOnWriteArrayList<>();
    private int launched;
    private boolean closed;

    public Instances(String classPath, Map<String, String> environment, Path logs, Ledger ledger) {
        this.classPath = classPath;
        this.environment = environment;
        this.logs = logs;
        this.ledger = ledger;
    }

    public void start() {
        synchronized (this) {
            while (running.size() < COUNT) {
                running.add(launch());
            }
        }
        running.forEach(Instance::awaitStart);
    }

    /** Waits until the instance at this index has started. */
    public Instance at(int index) {
        Instance instance = running.get(index);
        instance.awaitStart();
        return instance;
    }

    /** Sends SIGKILL, and launches a successor without waiting for it. */
    public synchronized void replace(int index) {
        running.get(index).kill();
        running.set(index, launch());
    }

    /** The one with the fewest open calls, so that a frozen instance holds some clients and not all. */
    public Instance leastBusy() {
        List<Instance> shuffled = new ArrayList<>(running);
        Collections.shuffle(shuffled);
        return shuffled.stream()
                .filter(Instance::isServing)
                .min(Comparator.comparingInt(Instance::openCalls))
                .orElseThrow(() -> new IllegalStateException("No instance is left. See the logs in " + logs + "."));
    }

    @Override
    public synchronized void close() {
        closed = true;
        running.forEach(Instance::kill);
    }

    /** The caller holds the lock until the instance is in the list, or a close could miss it. */
    private Instance launch() {
        if (closed) {
            throw new IllegalStateException("The run is over.");
        }
        int number = ++launched;
        FakeTime time = new FakeTime(logs.resolve("instance-" + number + ".clock"));
        time.set(0);
        List<String> command = new ArrayList<>();
        // Linux shares the cores between sessions. Without one of its own, a busy cluster starves an instance that
        // starts.
        command.add("setsid");
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(List.of(
                InstanceMain.class.getName(),
                String.valueOf(number),
                ledger.directory().toString(),
                String.valueOf(ledger.clock().origin())));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(logs.resolve("instance-" + number + ".log").toFile());
        builder.environment().put("CLASSPATH", classPath);
        builder.environment().putAll(environment);
        builder.environment().putAll(time.environment());
        try {
            return new Instance(number, builder.start(), time, ledger);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
