package dev.fermata.faults.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.fermata.faults.ledger.Ledger;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One process of the engine, from its start to its death. Each call to it leaves a row in the ledger. */
public final class Instance {
    /** Well past the 30 seconds that the engine itself waits for a lock or a socket. */
    private static final int TIMEOUT_SECONDS = 90;

    private final int number;
    private final Process process;
    private final FakeTime time;
    private final Ledger ledger;
    private final Map<Long, CompletableFuture<Answer>> open = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private volatile boolean killed;
    private volatile boolean ended;

    Instance(int number, Process process, FakeTime time, Ledger ledger) {
        this.number = number;
        this.process = process;
        this.time = time;
        this.ledger = ledger;
        Background.start("instance-" + number, this::readAnswers);
    }

    /** Different for each process of a run. */
    public int number() {
        return number;
    }

    public CompletableFuture<Answer> call(String verb, Object subject, String argument) {
        long id = ids.incrementAndGet();
        Instant sent = ledger.clock().now();
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        open.put(id, answer);
        if (!send(id + " " + verb + " " + subject + " " + argument + "\n") || ended) {
            answer.complete(Answer.DIED);
        }
        return answer.completeOnTimeout(Answer.HUNG, TIMEOUT_SECONDS, SECONDS).thenApply(received -> {
            open.remove(id);
            ledger.add(
                    "call",
                    number,
                    verb,
                    subject,
                    argument,
                    received.outcome(),
                    received.detail(),
                    received.skew(),
                    sent);
            return received;
        });
    }

    public void freeze() {
        Signals.send("STOP", process.pid());
    }

    public void thaw() {
        Signals.send("CONT", process.pid());
    }

    /** Sets the wall clock this far from the truth, within a second or two. */
    public void skew(long seconds) {
        time.set(seconds);
    }

    void kill() {
        killed = true;
        // By way of the handle, because Process would also close the pipe and lose the last answers.
        process.toHandle().destroyForcibly();
        process.onExit().join();
        FakeTime.cleanUpAfter(process);
    }

    void awaitStart() {
        started.orTimeout(2L * TIMEOUT_SECONDS, SECONDS).join();
    }

    boolean isServing() {
        return started.isDone() && !killed && !ended;
    }

    int openCalls() {
        return open.size();
    }

    private synchronized boolean send(String line) {
        try {
            process.getOutputStream().write(line.getBytes(UTF_8));
            process.getOutputStream().flush();
            return true;
        } catch (IOException dead) {
            return false;
        }
    }

    private void readAnswers() throws IOException {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                handleLine(line);
            }
        } finally {
            ended = true;
            ledger.add("death", number, killed);
            started.completeExceptionally(new IllegalStateException("Instance " + number + " ended. See its log."));
            open.values().forEach(answer -> answer.complete(Answer.DIED));
        }
    }

    private void handleLine(String line) {
        if (line.equals("ready")) {
            started.complete(null);
            return;
        }
        String[] words = line.split(" ", 4);
        CompletableFuture<Answer> answer = open.get(Long.valueOf(words[0]));
        if (answer != null) {
            answer.complete(new Answer(words[2], words.length > 3 ? words[3] : null, Long.parseLong(words[1])));
        }
    }
}
