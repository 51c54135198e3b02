package dev.fermata.faults.load;

import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;

import dev.fermata.faults.cluster.Answer;
import dev.fermata.faults.cluster.Nodes;
import dev.fermata.faults.ledger.TrueClock;
import dev.fermata.faults.node.NodeMain;
import java.time.Instant;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** Sees one piece of work through, as a user would. It judges nothing: what it is told goes into the ledger. */
record Client(String key, SplittableRandom random, Nodes nodes, Queues queues, TrueClock clock) {
    /** More than any fault takes. The cap is for an engine that never comes back. */
    private static final int TRIES = 400;

    /** Returns how many executions it has caused at least. */
    int act() {
        int lot = random.nextInt(100);
        if (lot < 28) {
            start("approval").ifPresent(this::review);
        } else if (lot < 38) {
            start("invoice").ifPresent(this::pay);
        } else if (lot < 78) {
            start("errand");
        } else if (lot < 92) {
            return start("family").map(this::watchFamily).orElse(0);
        } else if (lot < 98) {
            queues.sendToSqs(key);
        } else {
            queues.sendToAzure(key);
        }
        return 1;
    }

    private Optional<String> start(String workflow) {
        return detailOf(insist("start", key, workflow), "started");
    }

    /** Two of three must approve. The second vote comes at once or just at the deadline, and often with a rival. */
    private void review(String execution) {
        Answer status = insist("await", execution, "");
        for (int tries = 1; status.is("running") && tries < 4; tries++) {
            status = insist("await", execution, "");
        }
        Optional<String> asked = detailOf(status, "suspended");
        if (asked.isEmpty()) {
            return;
        }
        String suspension = asked.get();
        insist("approve", suspension, "ann");
        if (random.nextBoolean()) {
            detailOf(insist("read", suspension, ""), "expires")
                    .map(deadline -> Instant.parse(deadline).minusMillis(random.nextInt(-10, 2 << random.nextInt(8))))
                    .ifPresent(clock::sleepUntil);
        }
        CompletableFuture<Answer> rival = switch (random.nextInt(8)) {
            case 0 -> send("cancel", execution, "");
            case 1 -> send("reject", suspension, "cy");
            case 2 -> send("approve", suspension, "cy");
            default -> CompletableFuture.completedFuture(new Answer("none", null, 0));
        };
        Answer vote = insist("approve", suspension, "bob");
        rival.join();
        if (vote.is("too_late") && random.nextBoolean()) {
            detailOf(insist("await", execution, ""), "suspended").ifPresent(next -> insist("approve", next, "cy"));
        }
        sometimesAwaitEnd(execution);
    }

    /** The signal comes before its wait or after, and sometimes twice. */
    private void pay(String execution) {
        if (random.nextBoolean()) {
            send("await", execution, "").join();
        }
        if (random.nextInt(5) == 0) {
            CompletableFuture<Answer> twin = send("signal", execution, key);
            insist("signal", execution, key);
            twin.join();
        } else {
            insist("signal", execution, key);
        }
        sometimesAwaitEnd(execution);
    }

    private int watchFamily(String execution) {
        boolean cancels = random.nextInt(10) == 0;
        if (cancels) {
            clock.sleep(ofMillis(random.nextInt(100)));
            insist("cancel", execution, "");
        }
        send("await-end", execution, "").join();
        return cancels ? 1 : 1 + NodeMain.PARTS;
    }

    private void sometimesAwaitEnd(String execution) {
        if (random.nextInt(4) == 0) {
            send("await-end", execution, "").join();
        }
    }

    /** Repeats a call until it has an answer. */
    private Answer insist(String verb, String subject, String argument) {
        Answer answer = send(verb, subject, argument).join();
        for (int tries = 1; answer.isUnknown() && tries < TRIES; tries++) {
            clock.sleep(ofMillis(Math.min(50L * tries * tries, 500)));
            answer = send(verb, subject, argument).join();
        }
        return answer;
    }

    private CompletableFuture<Answer> send(String verb, String subject, String argument) {
        return nodes.leastBusy().call(verb, subject, argument);
    }

    private static Optional<String> detailOf(Answer answer, String outcome) {
        return answer.is(outcome) ? Optional.of(requireNonNull(answer.detail())) : Optional.empty();
    }
}
