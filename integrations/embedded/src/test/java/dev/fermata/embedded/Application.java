package dev.fermata.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A second JVM that owns a server, and that writes one last row before it closes it at shutdown. */
final class Application implements AutoCloseable {
    private final Process process;

    private Application(Process process) {
        this.process = process;
    }

    public static void main(String[] args) throws IOException {
        LocalPostgres postgres = LocalPostgres.start(Path.of(args[0]));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> drain(postgres)));
        System.out.println(postgres.jdbcUrl());
        System.in.read();
    }

    private static void drain(LocalPostgres postgres) {
        try (postgres) {
            Sql.execute(postgres.jdbcUrl(), "create table farewell as select 'drained' as text");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Application start(Path directory, String... jvmOptions) throws IOException {
        return start(directory, Map.of(), jvmOptions);
    }

    static Application start(Path directory, Map<String, String> environment, String... jvmOptions) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Application.class.getName(), directory.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return new Application(builder.start());
    }

    /** Returns the server's URL, or all the output if the application ends without one. */
    String awaitOutcome() throws IOException {
        BufferedReader reader = process.inputReader(UTF_8);
        StringBuilder output = new StringBuilder();
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            if (line.startsWith("jdbc:")) {
                return line;
            }
            output.append(line).append('\n');
        }
        return output.toString();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit().join();
    }
}
