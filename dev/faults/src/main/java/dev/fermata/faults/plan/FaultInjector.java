package dev.fermata.faults.plan;

import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.fermata.faults.cluster.Instance;
import dev.fermata.faults.cluster.Instances;
import dev.fermata.faults.cluster.Postgres;
import dev.fermata.faults.cluster.Proxy;
import dev.fermata.faults.instance.InstanceMain;
import dev.fermata.faults.ledger.Ledger;
import dev.fermata.faults.load.Load;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Carries out a plan. Faults of instances follow each other and so do those of the database, but one of each can
 * overlap. It records only what it did and when; the checker works out what that hit.
 */
public record FaultInjector(Instances instances, Postgres postgres, Proxy proxy, Load load, Ledger ledger) {
    /** So that a fault does not hit a cluster that the last one has left idle. */
    private static final int EXECUTIONS_BETWEEN_FAULTS = 30;

    /** After this the database ends a frozen instance's transactions. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(5);

    private static final List<Long> SKEWS = List.of(-86_400L, -3_600L, -90L, 90L, 3_600L, 86_400L);

    /** Spreads the faults over this many executions, and returns when all have been repaired. */
    public void inject(List<Fault> plan, int executions) {
        CompletableFuture<Void> onInstances = CompletableFuture.runAsync(
                () -> injectInOrder(plan, true, executions), faults -> new Thread(faults, "faults").start());
        injectInOrder(plan, false, executions);
        onInstances.join();
    }

    private void injectInOrder(List<Fault> plan, boolean onInstances, long executions) {
        for (int i = 0; i < plan.size(); i++) {
            Fault fault = plan.get(i);
            if (fault.kind().targetsInstance() == onInstances) {
                Instance instance = onInstances ? instances.at(fault.index()) : null;
                long share = executions * (i + 1) / (plan.size() + 1);
                load.await(Math.max(share, load.executions() + EXECUTIONS_BETWEEN_FAULTS));
                System.err.printf(
                        "%tT fault %d of %d after %d executions: %s%s%n",
                        ledger.clock().now().toEpochMilli(),
                        i + 1,
                        plan.size(),
                        load.executions(),
                        fault.kind(),
                        instance == null ? "" : " instance " + instance.number());
                if (instance == null) {
                    injectIntoDatabase(fault.kind(), new Random(fault.seed()));
                } else {
                    injectInto(instance, fault, new Random(fault.seed()));
                }
            }
        }
    }

    private void injectInto(Instance instance, Fault fault, Random random) {
        Instant began = ledger.clock().now();

        Runnable repair = switch (fault.kind()) {
            case KILL -> {
                instances.replace(fault.index());
                yield () -> instances.at(fault.index());
            }
            case FREEZE -> {
                instance.freeze();
                Duration past = random.nextInt(4) == 0 ? IDLE_LIMIT : InstanceMain.LEASE;
                ledger.clock().sleep(past.plusMillis(random.nextInt(1_200, 2_000)));
                yield instance::thaw;
            }
            case SKEW -> {
                // Now and then all of them, as under a bad time server, so that none can make up for another.
                List<Instance> skewed = random.nextBoolean()
                        ? List.of(instance)
                        : IntStream.range(0, Instances.COUNT)
                                .mapToObj(instances::at)
                                .toList();
                long seconds = SKEWS.get(random.nextInt(SKEWS.size()));
                skewed.forEach(each -> each.skew(seconds));
                ledger.clock().sleep(ofMillis(random.nextInt(3_000, 4_000)));
                yield () -> skewed.forEach(each -> each.skew(0));
            }
            default -> throw new IllegalArgumentException(fault.kind() + " is not a fault of an instance.");
        };
        ledger.add("fault", fault.kind(), instance.number(), began);
        repair.run();
    }

    private void injectIntoDatabase(Fault.Kind kind, Random random) {
        Instant began = ledger.clock().now();
        Duration length = ofMillis(random.nextInt(4) == 0 ? 2_500 : random.nextInt(200, 1_000));
        switch (kind) {
            case STOP -> during(length, postgres::stop, postgres::start);
            case CRASH -> during(length, postgres::crash, postgres::start);
            case READ_ONLY -> during(length, () -> postgres.setReadOnly(true), () -> postgres.setReadOnly(false));
            case CUT_BEFORE -> cut(Proxy.Moment.BEFORE, random);
            case CUT_DURING -> cut(Proxy.Moment.DURING, random);
            case CUT_AFTER -> cut(Proxy.Moment.AFTER, random);
            default -> throw new IllegalArgumentException(kind + " is not a fault of the database.");
        }
        ledger.add("fault", kind, null, began);
    }

    private void during(Duration length, Runnable damage, Runnable repair) {
        damage.run();
        ledger.clock().sleep(length);
        repair.run();
    }

    private void cut(Proxy.Moment moment, Random random) {
        for (int left = random.nextInt(5, 15); left > 0; left--) {
            proxy.cut(moment, ofMillis(random.nextInt(150)))
                    .orTimeout(60, SECONDS)
                    .join();
        }
    }
}
