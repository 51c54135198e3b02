package dev.fermata.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.approval.ApprovalRequest;
import dev.fermata.embedded.LocalPostgres;
import dev.fermata.identity.Assignees;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.testsupport.ChildJvm;
import dev.fermata.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseCommandsTest {
    @TempDir
    Path directory;

    @Test
    void migratePreparesTheSchemaAndSweepExpiresWhatIsOverdue() {
        try (TestDatabase database = TestDatabase.create()) {
            Shell shell = Shell.in(directory).on(database).with("FERMATA_DATABASE_MIGRATE", "false");
            shell.run("sweep").expect(1, "too old", "fermata migrate");

            shell.run("migrate").expect(0);
            try (Fermata fermata = Fermata.builder(PostgresStore.at(database.jdbcUrl())
                            .withSchema(database.schema())
                            .withoutMigration())
                    .start()) {
                fermata.tenant("acme")
                        .approvals()
                        .request(ApprovalRequest.of("Refund", Assignees.user("mia"), Duration.ofHours(1)));
            }
            database.advanceClock(Duration.ofHours(2));

            assertThat(shell.run("sweep", "--json").expect(0).out().strip()).isEqualTo("{\"expired\":1,\"failed\":0}");
            assertThat(shell.run("sweep").expect(0).out()).containsPattern("expired +0");
            database.advanceClock(Duration.ofDays(2));
            shell.run("sweep").expect(0);
            assertThat(database.count("select count(*) from execution")).isOne();
            shell.with("FERMATA_ENGINE_RETENTION", "1d").run("sweep").expect(0);
            assertThat(database.count("select count(*) from execution")).isZero();
            assertThat(database.count("select count(*) from api_token")).isZero();
        }
    }

    @Test
    void serveBringsItsOwnDatabaseWhichOtherCommandsJoin() throws IOException {
        Shell shell = Shell.in(directory).configured("http: {port: 0}\ndatabase: {directory: data}");
        try (ChildJvm serve = ChildJvm.start(
                FermataCommand.class,
                "serve",
                "--config",
                directory.resolve("fermata.yaml").toString())) {
            try {
                String url = serve.awaitLine("ready at").replaceFirst(".* ", "");
                assertThat(url).startsWith("http://127.0.0.1:");

                String token = shell.run("token", "create", "root", "--role", "admin")
                        .expect(0)
                        .out();

                shell.with("FERMATA_TOKEN", token).run("list", "--url", url).expect(0);
                shell.run("serve").expect(1, "is in use");
            } finally {
                serve.terminate();
            }
        }
        assertThat(LocalPostgres.findRunning(directory.resolve("data"))).isEmpty();
        assertThat(shell.run("token", "list", "--json").expect(0).text("/items/0/user"))
                .isEqualTo("root");
    }
}
