package dev.fermata.postgres.instance;

import static dev.fermata.postgres.fixture.Instances.eventually;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.postgres.fixture.Gate;
import dev.fermata.postgres.fixture.Instances;
import dev.fermata.postgres.fixture.MixedLoad;
import dev.fermata.postgres.fixture.Note;
import dev.fermata.postgres.fixture.Programs;
import dev.fermata.testsupport.TestDatabase;
import dev.fermata.workflow.Workflow;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RestoreTest {
    private static final int MOST_LIVE = 40;

    @RegisterExtension
    final Instances instances = Instances.withoutSchema();

    @Test
    void theExecutionsOfADumpTakenUnderLoadFinishAndBookOnce(@TempDir Path folder) throws Exception {
        Path programs = Programs.named("FERMATA_TEST_PG_BIN", "the folder of a pg_dump that is as new as the server");
        TestDatabase database = instances.database;
        Path dump = folder.resolve("dump");
        MixedLoad load = new MixedLoad(database);
        Gate gate = new Gate();
        Workflow<Note> slow = Workflow.define(
                "slow",
                1,
                Note.class,
                flow -> flow.step("call", note -> {
                            gate.pass();
                            return note;
                        })
                        .end("done"));
        Fermata lost = instances.start(load.configure(instances.builder(slow)));
        load.createLedger();
        // One step is certain to be running, so the dump has a lease that nobody will give back.
        UUID hanging = lost.start(slow, Note.EMPTY).id();
        gate.awaitArrivals(1);
        AtomicBoolean dumped = new AtomicBoolean();
        CompletableFuture<Void> traffic = instances.inBackground(() -> {
            while (!dumped.get()) {
                if (database.count("select count(*) from execution where workflow = 'order' and ended_at is null")
                        < MOST_LIVE) {
                    load.start(lost);
                    load.startByMessage();
                }
                load.answer(lost);
            }
            return null;
        });
        try {
            eventually(() -> assertThat(database.count("select count(*) from execution where outcome = 'shipped'"))
                    .isGreaterThan(5));
            Programs.run(
                    database.jdbcUrl(),
                    programs.resolve("pg_dump"),
                    "--format=custom",
                    "--schema=" + database.schema(),
                    "--file=" + dump);
        } finally {
            dumped.set(true);
        }
        traffic.join();
        lost.close();
        load.replaceQueue();
        gate.open();

        database.execute("drop schema " + database.schema() + " cascade");
        Programs.run(database.jdbcUrl(), programs.resolve("pg_restore"), "--single-transaction", "--dbname=", dump);

        assertThat(database.count("select count(*) from execution where workflow = 'order' and ended_at is null"))
                .isPositive();
        assertThat(database.count("select count(*) from work where token is not null"))
                .isPositive();
        long orders = database.count("""
                select (select count(*) from execution where workflow = 'order')
                    + (select count(*) from tracked_message where ended_at is null)""");
        // Past the leases of the instance that is gone.
        database.advanceClock(ofMinutes(1));
        Fermata restored = instances.start(load.configure(instances.builder(slow)));
        load.finish(restored, orders);
        eventually(
                () -> assertThat(restored.executions().get(hanging).outcome()).contains("done"));
    }
}
