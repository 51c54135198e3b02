package dev.fermata.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Relies on POSIX permissions and signals")
class LocalPostgresTest {
    @TempDir
    Path directory;

    @Test
    void aTemporaryServerIsDurableAndPrivateAndLeavesNothingBehind() throws Exception {
        LocalPostgres postgres = LocalPostgres.startTemporary();
        Path data;
        try (postgres) {
            data = Path.of(Sql.value(postgres, "show data_directory"));
            assertThat(Sql.value(postgres, "show fsync")).isEqualTo("on");
            assertThat(Sql.value(postgres, "show synchronous_commit")).isEqualTo("on");
            assertThat(Sql.value(postgres, "show listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(Sql.value(postgres, "show unix_socket_directories")).isEmpty();
            assertThat(Sql.value(postgres, "show port")).isEqualTo(Integer.toString(postgres.port()));
            assertThat(Sql.value(postgres, "select string_agg(distinct auth_method, ',') from pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
            assertThatThrownBy(() -> Sql.execute(postgres.jdbcUrl() + "wrong", "select 1"))
                    .hasMessageContaining("password authentication failed");
        }
        postgres.close();

        assertThat(data.getParent()).doesNotExist();
    }

    @Test
    void keepsDataAndPasswordInARelativeDirectoryWithAnAwkwardName() throws Exception {
        Path awkward = directory.toRealPath().resolve("it's my \"$data\"");
        Path relative = Path.of("").toRealPath().relativize(awkward);
        try (LocalPostgres first = LocalPostgres.start(relative)) {
            Sql.execute(first.jdbcUrl(), "create table note as select 'kept' as text");
        }
        Path passwordFile = awkward.resolve("postgres.password");
        String password = Files.readString(passwordFile);

        try (LocalPostgres second = LocalPostgres.start(awkward)) {
            assertThat(Sql.value(second, "select text from note")).isEqualTo("kept");
            assertThat(second.jdbcUrl()).endsWith("password=" + password);
            assertThat(second.toString()).contains(awkward.toString()).doesNotContain(password);
        }
        assertThat(Files.getPosixFilePermissions(passwordFile)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void textIsUtf8WhateverTheMachinesLocale() throws Exception {
        try (Application application = Application.start(directory, Map.of("LC_ALL", "xx_XX.ISO-8859-1"))) {
            assertThat(application.awaitOutcome()).startsWith("jdbc:");
        }
        try (LocalPostgres postgres = LocalPostgres.start(directory)) {
            assertThat(Sql.value(postgres, "show server_encoding")).isEqualTo("UTF8");
            assertThat(Sql.value(postgres, "select upper('é') || length('𝄐')")).isEqualTo("É1");
        }
    }

    @Test
    void aDirectoryInUseIsRefusedInThisJvmAndInAnother() throws Exception {
        try (LocalPostgres owner = LocalPostgres.start(directory)) {
            assertThatThrownBy(() -> LocalPostgres.start(directory.resolve(".")))
                    .hasMessageContainingAll(directory.toString(), "is in use");
            try (Application rival = Application.start(directory)) {
                assertThat(rival.awaitOutcome()).contains("is in use");
            }
            assertThat(Sql.value(owner, "select 'undisturbed'")).isEqualTo("undisturbed");
        }
    }

    @Test
    void aFailedStartQuotesPostgresAndFreesTheDirectory() throws Exception {
        LocalPostgres.start(directory).close();
        Path settings = directory.resolve("pgdata/postgresql.auto.conf");
        Files.writeString(settings, "shared_buffers = 'plenty'\n");

        assertThatThrownBy(() -> LocalPostgres.start(directory))
                .hasMessageContaining("invalid value for parameter \"shared_buffers\"");

        Files.delete(settings);
        LocalPostgres mended = LocalPostgres.start(directory);
        mended.close();
        assertThatThrownBy(() -> Sql.value(mended, "select 1")).isInstanceOf(SQLException.class);
    }

    @Test
    void aLostPasswordIsReportedRatherThanReplaced() throws Exception {
        Files.createDirectory(directory.resolve("pgdata"));

        assertThatThrownBy(() -> LocalPostgres.start(directory)).hasMessageContaining("postgres.password is missing");
    }

    @Test
    void aFileIsRefusedAsTheDirectory() throws Exception {
        Path file = Files.createFile(directory.resolve("file"));

        assertThatThrownBy(() -> LocalPostgres.start(file)).hasMessageContaining("it is a file");
    }

    @Test
    void binariesAreNotRunFromAFolderOpenToOthers() throws Exception {
        Path cache = Files.createDirectories(directory.resolve(".cache/fermata-postgres"));
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));

        try (Application application = Application.start(directory, "-Duser.home=" + directory)) {
            assertThat(application.awaitOutcome()).contains("Will not run PostgreSQL from " + cache);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void rootWithoutUnshareIsToldWhatIsMissing() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"), "Only root needs unshare");
        Path programs = Files.createDirectory(directory.resolve("bin"));
        Files.copy(Path.of("/bin/sh"), programs.resolve("sh"));

        try (Application application = Application.start(directory, Map.of("PATH", programs.toString()))) {
            assertThat(application.awaitOutcome()).contains("cannot be run as root", "needs a working `unshare -U`");
        }
    }
}
