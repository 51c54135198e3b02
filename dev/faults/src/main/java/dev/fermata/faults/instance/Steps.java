package dev.fermata.faults.instance;

import dev.fermata.faults.ledger.Ledger;
import dev.fermata.workflow.StepContext;
import dev.fermata.workflow.TransactionContext;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;

/** Steps that put each of their runs into the ledger, and mark the state and their effects with that run. */
final class Steps {
    private final Ledger ledger;
    private final int process;
    private final AtomicLong runs = new AtomicLong();

    Steps(Ledger ledger, int process) {
        this.ledger = ledger;
        this.process = process;
    }

    Job work(Job job, StepContext step) throws IOException, InterruptedException {
        String run = begin(step);
        return end(job, step, run, 400);
    }

    Job book(Job job, TransactionContext step) throws IOException, InterruptedException, SQLException {
        String run = begin(step);
        try (PreparedStatement insert = step.connection().prepareStatement("insert into booking values (?, ?)")) {
            insert.setObject(1, step.executionId());
            insert.setString(2, run);
            insert.execute();
        }
        return end(job, step, run, 30);
    }

    private String begin(StepContext step) {
        String run = process + "-" + runs.incrementAndGet();
        ledger.add("run", run, process, step.executionId(), step.node(), step.attempt(), step.idempotencyKey());
        return run;
    }

    /** Some runs are slow, so that faults find steps under way, and some throw after their effect. */
    private Job end(Job job, StepContext step, String run, int slowMillis) throws IOException, InterruptedException {
        int draw = Math.floorMod((job.name() + step.node()).hashCode(), 100);
        if (draw < 20) {
            Thread.sleep(slowMillis);
        } else if (draw < 22 && step.attempt() == 1) {
            throw new IOException("This step's first attempt is meant to fail.");
        }
        ledger.add("result", run);
        return job.marked("run:" + run);
    }
}
