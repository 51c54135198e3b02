package dev.fermata.faults.cluster;

import dev.fermata.faults.ledger.Ledger;
import dev.fermata.faults.node.NodeMain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The three places for a node, and the load balancer in front of them. */
public final class Nodes implements AutoCloseable {
    public static final int COUNT = 3;

    /** A node lives for a minute or so, which the optimising compiler would spend on compiling. */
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
    private final List<Node> places = new CopyOnWriteArrayList<>();
    private int launched;
    private boolean closed;

    public Nodes(String classPath, Map<String, String> environment, Path logs, Ledger ledger) {
        this.classPath = classPath;
        this.environment = environment;
        this.logs = logs;
        this.ledger = ledger;
    }

    public void start() {
        synchronized (this) {
            while (places.size() < COUNT) {
                places.add(launch());
            }
        }
        places.forEach(Node::awaitStart);
    }

    /** Waits until the node in this place has started. */
    public Node at(int place) {
        Node node = places.get(place);
        node.awaitStart();
        return node;
    }

    /** Sends SIGKILL, and launches a successor without waiting for it. */
    public synchronized void replace(int place) {
        places.get(place).kill();
        places.set(place, launch());
    }

    /** The one with the fewest open calls, so that a frozen node holds some clients and not all. */
    public Node leastBusy() {
        List<Node> shuffled = new ArrayList<>(places);
        Collections.shuffle(shuffled);
        return shuffled.stream()
                .filter(Node::isServing)
                .min(Comparator.comparingInt(Node::openCalls))
                .orElseThrow(() -> new IllegalStateException("No node is left. See the logs in " + logs + "."));
    }

    @Override
    public synchronized void close() {
        closed = true;
        places.forEach(Node::kill);
    }

    /** The caller holds the lock until the node has its place, or a close could miss it. */
    private Node launch() {
        if (closed) {
            throw new IllegalStateException("The run is over.");
        }
        int number = ++launched;
        FakeTime time = new FakeTime(logs.resolve("node-" + number + ".clock"));
        time.set(0);
        List<String> command = new ArrayList<>();
        // Linux shares the cores between sessions. Without one of its own, a busy cluster starves a node that starts.
        command.add("setsid");
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        command.addAll(List.of(
                NodeMain.class.getName(),
                String.valueOf(number),
                ledger.directory().toString(),
                String.valueOf(ledger.clock().origin())));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(logs.resolve("node-" + number + ".log").toFile());
        builder.environment().put("CLASSPATH", classPath);
        builder.environment().putAll(environment);
        builder.environment().putAll(time.environment());
        try {
            return new Node(number, builder.start(), time, ledger);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
