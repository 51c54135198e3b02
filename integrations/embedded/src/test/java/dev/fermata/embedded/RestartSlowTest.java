package dev.fermata.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Relies on POSIX signals")
class RestartSlowTest {
    @TempDir
    Path directory;

    @Test
    void theServerOutlastsAnApplicationsShutdownHook() throws Exception {
        try (Application application = Application.start(directory)) {
            assertThat(application.awaitOutcome()).startsWith("jdbc:");
        }
        try (LocalPostgres postgres = LocalPostgres.start(directory)) {
            assertThat(Sql.value(postgres, "select text from farewell")).isEqualTo("drained");
        }
    }

    @Test
    void replacesTheServerThatAKilledJvmLeftRunningThoughItHasAClient() throws Exception {
        String orphanUrl;
        try (Application application = Application.start(directory)) {
            orphanUrl = application.awaitOutcome();
            Sql.execute(orphanUrl, "create table note as select 'kept' as text");
            application.kill();
        }
        try (Connection orphansClient = DriverManager.getConnection(orphanUrl);
                LocalPostgres postgres = LocalPostgres.start(directory)) {
            assertThat(Sql.value(postgres, "select text from note")).isEqualTo("kept");
            assertThat(orphansClient.isValid(0)).isFalse();
        }
    }

    /** On Windows the JDK does not report a process's arguments. */
    @Test
    void replacesAServerWhoseArgumentsDoNotGiveItAway() throws Exception {
        LocalPostgres.start(directory).close();
        Path data = directory.toRealPath().resolve("pgdata");
        String settings = "-c listen_addresses= -c cluster_name=unmarked -k " + directory;
        pgCtl(data, "start", "--wait", "-o", settings);
        long orphan = Long.parseLong(
                Files.readAllLines(data.resolve("postmaster.pid")).get(0));

        try (LocalPostgres postgres = LocalPostgres.start(directory)) {
            assertThat(Sql.value(postgres, "select 'up'")).isEqualTo("up");
            assertThat(ProcessHandle.of(orphan).filter(Binaries::isRunBy)).isEmpty();
        } finally {
            pgCtl(data, "stop", "--mode=immediate");
        }
    }

    @Test
    void sparesAnotherDirectorysServerThatThePidFileNames(@TempDir Path other) throws Exception {
        LocalPostgres.start(directory).close();
        Path data = directory.toRealPath().resolve("pgdata");
        try (LocalPostgres bystander = LocalPostgres.start(other)) {
            List<String> copied = Files.readAllLines(other.resolve("pgdata/postmaster.pid"));
            List<String> reused = List.of(copied.get(0), data.toString(), "1000000000");

            for (List<String> lines : List.of(copied, reused)) {
                Files.write(data.resolve("postmaster.pid"), lines);
                assertThatThrownBy(() -> LocalPostgres.start(directory)).hasMessageContaining("postmaster.pid");
                assertThat(Sql.value(bystander, "select 'up'")).isEqualTo("up");
            }
        }
    }

    @Test
    void startsAfterAKillWhileTheClusterWasBeingCreated() throws Exception {
        try (Application application = Application.start(directory)) {
            awaitFile(directory.resolve("pgdata.new/global/pg_control"));
            application.kill();
        }
        try (LocalPostgres postgres = LocalPostgres.start(directory)) {
            assertThat(Sql.value(postgres, "select count(*) from pg_database")).isEqualTo("3");
        }
        assertThat(directory.resolve("pgdata.new")).doesNotExist();
    }

    @Test
    void startsAfterAKillWhileTheBinariesWereBeingUnpacked(@TempDir Path home) throws Exception {
        try (Application application = Application.start(directory, "-Duser.home=" + home)) {
            awaitFile(home.resolve(".cache/fermata-postgres/unfinished"));
            application.kill();
        }
        try (Application application = Application.start(directory, "-Duser.home=" + home)) {
            assertThat(application.awaitOutcome()).startsWith("jdbc:");
        }
    }

    @Test
    void startsAndSparesTheProgramThatNowHasTheOldServersProcessId() throws Exception {
        LocalPostgres.start(directory).close();
        Process bystander = new ProcessBuilder("cat").start();
        try {
            Files.writeString(directory.resolve("pgdata/postmaster.pid"), bystander.pid() + "\n");

            try (LocalPostgres postgres = LocalPostgres.start(directory)) {
                assertThat(Sql.value(postgres, "select 'up'")).isEqualTo("up");
            }
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    private static void pgCtl(Path data, String... arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Binaries.unpack().command("pg_ctl", arguments));
        builder.environment().put("PGDATA", data.toString());
        builder.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    private static void awaitFile(Path file) {
        await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofMinutes(1)).until(() -> Files.exists(file));
    }
}
