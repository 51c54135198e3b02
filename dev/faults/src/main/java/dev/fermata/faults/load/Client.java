package dev.fermata.faults.load;

import static java.time.Duration.ofMillis;
import static java.util.Objects.requireNonNull;

import dev.fermata.faults.cluster.Answer;
import dev.fermata.faults.cluster.Instances;
import dev.fermata.faults.instance.InstanceMain;
import dev.fermata.faults.ledger.TrueClock;
import java.time.Instant;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** Takes one piece of work to its end, as a user would. It checks nothing: every answer goes into the ledger. */
record Client(String key, SplittableRandom random, Instances instances, Queues queues, TrueClock clock) {
    /** More than any fault takes. The cap is for an engine that never comes back. */
    private static final int TRIES = 400;

    /** Returns how many executions it has caused at least. */
    int act() {
        int draw = random.nextInt(100);
        if (draw < 28) {
            start("approval").ifPresent(this::review);
        } else if (draw < 38) {
            start("invoice").ifPresent(this::pay);
        } else if (draw < 78) {
            start("errand");
        } else if (draw < 92) {
            return start("family").map(this::watchFamily).orElse(0);
        } else if (draw < 98) {
            queues.sendToSqs(key);
        } else {
            queues.sendToAzure(key);
        }
        return 1;
    }

    private Optional<String> start(String workflow) {
        return detailOf(callUntilAnswered("start", key, workflow), "started");
    }

    /**
     * Two of three must approve. The second vote comes at once or just at the deadline, and often races with another
     * call.
     */
    private void review(String execution) {
        Answer status = callUntilAnswered("await", execution, "");
        for (int tries = 1; status.is("running") && tries < 4; tries++) {
            status = callUntilAnswered("await", execution, "");
        }
        Optional<String> asked = detailOf(status, "suspended");
        if (asked.isEmpty()) {
            return;
        }
        String suspension = asked.get();
        callUntilAnswered("approve", suspension, "ann");
        if (random.nextBoolean()) {
            detailOf(callUntilAnswered("read", suspension, ""), "expires")
                    .map(deadline -> Instant.parse(deadline).minusMillis(random.nextInt(-10, 2 << random.nextInt(8))))
                    .ifPresent(clock::sleepUntil);
        }
        CompletableFuture<Answer> competing = switch (random.nextInt(8)) {
            case 0 -> send("cancel", execution, "");
            case 1 -> send("reject", suspension, "cy");
            case 2 -> send("approve", suspension, "cy");
            default -> CompletableFuture.completedFuture(new Answer("none", null, 0));
        };
        Answer vote = callUntilAnswered("approve", suspension, "bob");
        competing.join();
        if (vote.is("too_late") && random.nextBoolean()) {
            detailOf(callUntilAnswered("await", execution, ""), "suspended")
                    .ifPresent(next -> callUntilAnswered("approve", next, "cy"));
        }
        sometimesAwaitEnd(execution);
    }

    /** The signal comes before its wait or after, and sometimes twice. */
    private void pay(String execution) {
        if (random.nextBoolean()) {
            send("await", execution, "").join();
        }
        if (random.nextInt(5) == 0) {
            CompletableFuture<Answer> duplicate = send("signal", execution, key);
            callUntilAnswered("signal", execution, key);
            duplicate.join();
        } else {
            callUntilAnswered("signal", execution, key);
        }
        sometimesAwaitEnd(execution);
    }

    private int watchFamily(String execution) {
        boolean cancels = random.nextInt(10) == 0;
        if (cancels) {
            clock.sleep(ofMillis(random.nextInt(100)));
            callUntilAnswered("cancel", execution, "");
        }
        send("await-end", execution, "").join();
        return cancels ? 1 : 1 + InstanceMain.PARTS;
    }

    private void sometimesAwaitEnd(String execution) {
        if (random.nextInt(4) == 0) {
            send("await-end", execution, "").join();
        }
    }

    /** Repeats a call until it has an answer. */
    private Answer callUntilAnswered(String verb, String subject, String argument) {
        Answer answer = send(verb, subject, argument).join();
        for (int tries = 1; answer.isUnknown() && tries < TRIES; tries++) {
            clock.sleep(ofMillis(Math.min(50L * tries * tries, 500)));
            answer = send(verb, subject, argument).join();
        }
        return answer;
    }

    private CompletableFuture<Answer> send(String verb, String subject, String argument) {
        return instances.leastBusy().call(verb, subject, argument);
    }

    private static Optional<String> detailOf(Answer answer, String outcome) {
        return answer.is(outcome) ? Optional.of(requireNonNull(answer.detail())) : Optional.empty();
    }
}
