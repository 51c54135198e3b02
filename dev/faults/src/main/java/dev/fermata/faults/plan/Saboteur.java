package dev.fermata.faults.plan;

import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.fermata.faults.cluster.Node;
import dev.fermata.faults.cluster.Nodes;
import dev.fermata.faults.cluster.Postgres;
import dev.fermata.faults.cluster.Proxy;
import dev.fermata.faults.ledger.Ledger;
import dev.fermata.faults.load.Load;
import dev.fermata.faults.node.NodeMain;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Carries out a plan. Faults of nodes follow each other and so do those of the database, but one of each can overlap.
 * It notes only what it did and when; the checker works out what that hit.
 */
public record Saboteur(Nodes nodes, Postgres postgres, Proxy proxy, Load load, Ledger ledger) {
    /** So that a fault does not strike a cluster that the last one has left idle. */
    private static final int EXECUTIONS_BETWEEN_FAULTS = 30;

    /** After this the database ends a frozen node's transactions. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(5);

    private static final List<Long> SKEWS = List.of(-86_400L, -3_600L, -90L, 90L, 3_600L, 86_400L);

    /** Spreads the faults over this many executions, and returns when all have been repaired. */
    public void carryOut(List<Fault> plan, int executions) {
        CompletableFuture<Void> onNodes = CompletableFuture.runAsync(
                () -> inTurn(plan, true, executions), faults -> new Thread(faults, "faults").start());
        inTurn(plan, false, executions);
        onNodes.join();
    }

    private void inTurn(List<Fault> plan, boolean onNodes, long executions) {
        for (int i = 0; i < plan.size(); i++) {
            Fault fault = plan.get(i);
            if (fault.kind().strikesNode() == onNodes) {
                Node node = onNodes ? nodes.at(fault.place()) : null;
                long share = executions * (i + 1) / (plan.size() + 1);
                load.await(Math.max(share, load.executions() + EXECUTIONS_BETWEEN_FAULTS));
                System.err.printf(
                        "%tT fault %d of %d after %d executions: %s%s%n",
                        ledger.clock().now().toEpochMilli(),
                        i + 1,
                        plan.size(),
                        load.executions(),
                        fault.kind(),
                        node == null ? "" : " node " + node.number());
                if (node == null) {
                    strikeDatabase(fault.kind(), new Random(fault.seed()));
                } else {
                    strike(node, fault, new Random(fault.seed()));
                }
            }
        }
    }

    private void strike(Node node, Fault fault, Random random) {
        Instant began = ledger.clock().now();
        Runnable repair = () -> nodes.at(fault.place());
        switch (fault.kind()) {
            case KILL -> nodes.replace(fault.place());
            case FREEZE -> {
                node.freeze();
                Duration past = random.nextInt(4) == 0 ? IDLE_LIMIT : NodeMain.LEASE;
                ledger.clock().sleep(past.plusMillis(random.nextInt(1_200, 2_000)));
                repair = node::thaw;
            }
            default -> {
                // Now and then all of them, as under a bad time server, so that none can cover for another.
                List<Node> struck = random.nextBoolean()
                        ? List.of(node)
                        : IntStream.range(0, Nodes.COUNT).mapToObj(nodes::at).toList();
                long seconds = SKEWS.get(random.nextInt(SKEWS.size()));
                struck.forEach(each -> each.skew(seconds));
                ledger.clock().sleep(ofMillis(random.nextInt(3_000, 4_000)));
                repair = () -> struck.forEach(each -> each.skew(0));
            }
        }
        ledger.add("fault", fault.kind(), node.number(), began);
        repair.run();
    }

    private void strikeDatabase(Fault.Kind kind, Random random) {
        Instant began = ledger.clock().now();
        Duration length = ofMillis(random.nextInt(4) == 0 ? 2_500 : random.nextInt(200, 1_000));
        switch (kind) {
            case STOP -> during(length, postgres::stop, postgres::start);
            case CRASH -> during(length, postgres::crash, postgres::start);
            case READ_ONLY -> during(length, () -> postgres.setReadOnly(true), () -> postgres.setReadOnly(false));
            case CUT_BEFORE -> cut(Proxy.Moment.BEFORE, random);
            case CUT_DURING -> cut(Proxy.Moment.DURING, random);
            default -> cut(Proxy.Moment.AFTER, random);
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
