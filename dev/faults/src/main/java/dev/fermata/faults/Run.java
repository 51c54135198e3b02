package dev.fermata.faults;

import dev.fermata.emulators.Azurite;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.faults.check.Checker;
import dev.fermata.faults.cluster.Instances;
import dev.fermata.faults.cluster.Postgres;
import dev.fermata.faults.cluster.Proxy;
import dev.fermata.faults.instance.InstanceMain;
import dev.fermata.faults.ledger.Ledger;
import dev.fermata.faults.ledger.TrueClock;
import dev.fermata.faults.load.Load;
import dev.fermata.faults.load.Queues;
import dev.fermata.faults.plan.Fault;
import dev.fermata.faults.plan.FaultInjector;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** One run: start everything, inject faults under load, let the work finish by itself, and check. */
final class Run implements AutoCloseable {
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(90);

    private final Options options;
    private final Path output;
    private final TrueClock clock = TrueClock.ofThisMachine();
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private boolean closed;

    Run(Options options, Path output) {
        this.options = options;
        this.output = output;
    }

    Report perform() throws Exception {
        Instant began = clock.now();
        Ledger ledger = new Ledger(Files.createDirectories(output.resolve("ledger")), "clients", clock);
        String classPath = classPath();
        Postgres postgres = startPart(() -> new Postgres(output.resolve("postgres")));
        postgres.tune();
        // No key, so that an effect that commits twice shows.
        postgres.execute("create table booking (execution_id uuid not null, run text not null)");
        Proxy proxy = startPart(() -> new Proxy(postgres, ledger));
        Queues queues = new Queues(startPart(Azurite::start), startPart(ElasticMq::start), ledger);
        Map<String, String> environment = new HashMap<>(queues.environment());
        environment.put(InstanceMain.JDBC_URL, proxy.jdbcUrl());
        Instances instances = startPart(
                () -> new Instances(classPath, environment, Files.createDirectories(output.resolve("logs")), ledger));
        logProgress("Starting the instances");
        instances.start();

        logProgress("Starting the load");
        Load load = new Load(instances, queues, postgres, clock, options.seed, options.rate());
        new FaultInjector(instances, postgres, proxy, load, ledger)
                .inject(Fault.plan(options.seed, options.faults(), options.kinds), options.executions());
        load.await(options.executions());
        load.stop();

        try (Connection connection = postgres.connect()) {
            Checker checker = new Checker(connection);
            logProgress("Waiting for the work to finish");
            finish(instances, queues, checker, ledger);
            instances.close();
            logProgress("Checking");
            checker.load(ledger.directory());
            return new Report(options, checker.verdicts(), checker.figures(), Duration.between(began, clock.now()));
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                System.err.println(part + " did not close: " + e);
            }
        }
    }

    /** Nothing is restarted or retried here. What is not done in time is left for the checker to find. */
    private void finish(Instances instances, Queues queues, Checker checker, Ledger ledger) throws Exception {
        Instant loadStopped = clock.now();
        Instant deadline = loadStopped.plus(options.without == null ? TIME_TO_FINISH : TIME_TO_FINISH.dividedBy(6));
        await(deadline, () -> checker.haveSchedulesPassed(loadStopped));
        for (String schedule : InstanceMain.SCHEDULES) {
            await(
                    deadline,
                    () -> !instances
                            .leastBusy()
                            .call("pause", schedule, "")
                            .join()
                            .isUnknown());
        }
        await(deadline, () -> queues.left() == 0 && checker.isAtRest());
        await(
                deadline,
                () -> IntStream.range(0, Instances.COUNT)
                        .mapToObj(index ->
                                instances.at(index).call("health", "", "").join())
                        .allMatch(answer -> answer.is("ready")));
        ledger.add("finish", queues.left(), loadStopped);
    }

    private void await(Instant deadline, Callable<Boolean> condition) throws Exception {
        while (!condition.call() && clock.now().isBefore(deadline)) {
            clock.sleep(Duration.ofMillis(250));
        }
    }

    private String classPath() throws IOException {
        String own = System.getProperty("java.class.path");
        if (options.without == null) {
            return own;
        }
        Path mutant = output.resolve("mutant");
        options.without.compile(options.repository, mutant);
        return mutant + File.pathSeparator + own;
    }

    /** Under the lock, so that a Ctrl-C waits for a part that is starting, and no other starts after it. */
    private synchronized <T extends AutoCloseable> T startPart(Callable<T> start) throws Exception {
        if (closed) {
            throw new IllegalStateException("The run is over.");
        }
        T part = start.call();
        started.push(part);
        return part;
    }

    private void logProgress(String progress) {
        System.err.printf("%tT %s%n", clock.now().toEpochMilli(), progress);
    }
}
