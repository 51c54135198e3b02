package dev.fermata.postgres;

import static dev.fermata.postgres.Nodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A PgBouncer in transaction mode, in front of the tests' server. It hands out its sessions in turn, so that whatever
 * relies on keeping one fails at once.
 */
record PgBouncer(Process process, String jdbcUrl) implements AutoCloseable {
    static final int SESSIONS = 6;

    static PgBouncer start(String serverUrl, Path folder) throws IOException {
        Path program = Programs.named("FERMATA_TEST_PGBOUNCER", "the path of pgbouncer");
        Map<String, String> server = Programs.environment(serverUrl);
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path users = Files.writeString(
                folder.resolve("users"), "\"%s\" \"%s\"\n".formatted(server.get("PGUSER"), server.get("PGPASSWORD")));
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                app = host=%s port=%s dbname=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                default_pool_size = %d
                server_round_robin = 1
                %s
                """.formatted(
                        server.get("PGHOST"),
                        server.get("PGPORT"),
                        server.get("PGDATABASE"),
                        port,
                        users,
                        SESSIONS,
                        // It refuses to run as root, and changes its user once it has read its files.
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(program.toString(), settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        PgBouncer pooler = new PgBouncer(process, serverUrl.replaceFirst("//[^?]*", "//127.0.0.1:" + port + "/app"));
        try {
            eventually(() -> assertThat(log).content().containsAnyOf("process up", "FATAL"));
            assertThat(log).content().doesNotContain("FATAL");
            return pooler;
        } catch (RuntimeException | AssertionError e) {
            pooler.close();
            throw e;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
