package dev.fermata.faults.instance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.fermata.Fermata;
import dev.fermata.FermataBuilder;
import dev.fermata.azure.AzureQueue;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.error.FermataException;
import dev.fermata.faults.ledger.Ledger;
import dev.fermata.faults.ledger.TrueClock;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.schedule.MissedSlots;
import dev.fermata.schedule.Overlap;
import dev.fermata.schedule.ScheduleSpec;
import dev.fermata.schedule.Timetable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance. It reads lines of {@code id verb subject argument}, and answers each with {@code id skew outcome
 * detail}, where the skew is how many seconds its wall clock is wrong. It ends with its input.
 */
public final class InstanceMain {
    public static final Duration LEASE = ofSeconds(2);
    public static final List<String> SCHEDULES = List.of("first", "second");
    public static final int PARTS = 8;
    public static final String QUEUE = "orders";

    /** Variables of the environment, because two of them hold secrets. */
    public static final String JDBC_URL = "FAULTS_JDBC_URL";

    public static final String SQS_URL = "FAULTS_SQS_URL";
    public static final String AZURE_CONNECTION = "FAULTS_AZURE_CONNECTION";

    private static final Logger LOG = LoggerFactory.getLogger(InstanceMain.class);
    private static final Duration VISIBILITY = ofSeconds(3);

    private InstanceMain() {}

    /** Takes the process's number, the ledger's directory and the true clock's origin. */
    public static void main(String[] arguments) throws IOException {
        TrueClock clock = new TrueClock(Long.parseLong(arguments[2]));
        Ledger ledger = new Ledger(Path.of(arguments[1]), arguments[0], clock);
        Workflows workflows = new Workflows(new Steps(ledger, Integer.parseInt(arguments[0])));
        CallHandler handler = new CallHandler(start(workflows, ledger), workflows);
        System.out.println("ready");

        Executor calls = Executors.newCachedThreadPool();
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(line -> line.split(" ", -1))
                .forEach(call -> calls.execute(() -> {
                    String answer = handler.answer(call[1], call[2], call[3]);
                    long skew = Duration.between(clock.now(), Instant.now()).toMillis() / 1000;
                    System.out.println(call[0] + " " + skew + " " + answer);
                }));
        Runtime.getRuntime().halt(0);
    }

    /** An instance does not start while the database is away, so this does what a supervisor would. */
    private static Fermata start(Workflows workflows, Ledger ledger) {
        ProcessHandle harness = ProcessHandle.current().parent().orElseThrow();
        while (harness.isAlive()) {
            try {
                return builder(workflows, ledger).start();
            } catch (FermataException e) {
                LOG.warn("The engine did not start, and is tried again: {}", e.toString());
                ledger.clock().sleep(ofMillis(500));
            }
        }
        throw new IllegalStateException("The harness has gone.");
    }

    private static FermataBuilder builder(Workflows workflows, Ledger ledger) {
        QueueSource sqs = ElasticMq.queueAt(setting(SQS_URL))
                .source()
                .withPollers(1)
                .withWaitTime(ofSeconds(1))
                .withVisibilityTimeout(VISIBILITY);
        QueueSource azure = AzureQueue.of(setting(AZURE_CONNECTION), QUEUE)
                .source()
                .withVisibilityTimeout(VISIBILITY)
                .withLongestIdlePause(ofSeconds(1));
        FermataBuilder builder = Fermata.builder(PostgresStore.at(setting(JDBC_URL)))
                .lease(LEASE)
                .subscribe("ledger", event -> ledger.add("delivery", event.executionId(), event.seq(), event.type()));
        workflows.all().forEach(builder::register);
        for (QueueSource source : List.of(sqs, azure)) {
            // No business key, which would hide a message that was acted on twice.
            builder.bind(Binding.from(new RecordingSource(source, ledger))
                    .read(message -> Job.named(message.messageId()))
                    .start(workflows.order)
                    .withRetry(Workflows.PERSISTENT));
        }
        for (String name : SCHEDULES) {
            Timetable everySecond = Timetable.every(ofSeconds(1), ZoneId.of("UTC"));
            builder.schedule(ScheduleSpec.of(name, everySecond, workflows.tick, slot -> Job.named(name))
                    .withMissedSlots(MissedSlots.ALL)
                    .withCatchUpLimit(1_000)
                    .withOverlap(Overlap.ALLOW));
        }
        return builder;
    }

    private static String setting(String name) {
        return requireNonNull(System.getenv(name), name);
    }
}
