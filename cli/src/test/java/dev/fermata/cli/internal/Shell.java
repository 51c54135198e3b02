package dev.fermata.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.cli.internal.terminal.ProcessContext;
import dev.fermata.json.Json;
import dev.fermata.testsupport.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Runs the command in this JVM, in a directory and with variables of the test's choosing. Immutable. */
record Shell(Path directory, Map<String, String> variables, String input) {
    static final Duration PATIENCE = Duration.ofSeconds(90);

    record Ended(int code, String out, String err) {
        Ended expect(int expected, String... inErr) {
            assertThat(code).as("the exit code, after %s%s", out, err).isEqualTo(expected);
            Stream.of(inErr).forEach(phrase -> assertThat(err).contains(phrase));
            return this;
        }

        JsonNode json() {
            return Json.parse(out).as(JsonNode.class);
        }

        String text(String pointer) {
            return json().requiredAt(pointer).asText();
        }
    }

    /** A {@code fermata serve} on a thread, which an interrupt stops. */
    record Serving(String url, Thread thread) implements AutoCloseable {
        @Override
        public void close() {
            thread.interrupt();
            await().atMost(PATIENCE).until(() -> !thread.isAlive());
        }
    }

    static Shell in(Path directory) {
        return new Shell(directory, Map.of(), "");
    }

    Shell on(TestDatabase database) {
        return with("FERMATA_DATABASE_URL", database.jdbcUrl()).with("FERMATA_DATABASE_SCHEMA", database.schema());
    }

    Shell with(String name, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value);
        return new Shell(directory, more, input);
    }

    Shell typing(String text) {
        return new Shell(directory, variables, text);
    }

    Shell configured(String yaml) throws IOException {
        Files.writeString(directory.resolve("fermata.yaml"), yaml);
        return this;
    }

    /** Builds {@code shop.jar} in the directory. */
    Shell withShopJar() throws IOException {
        Path classes = Files.createDirectories(directory.resolve("classes"));
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-d",
                        classes.toString(),
                        "src/test/resources/ShopWorkflows.java");
        assertThat(status).isZero();
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(directory.resolve("shop.jar")));
                Stream<Path> files = Files.list(classes)) {
            for (Path file : files.toList()) {
                jar.putNextEntry(new JarEntry(file.getFileName().toString()));
                Files.copy(file, jar);
            }
            jar.putNextEntry(new JarEntry("META-INF/services/dev.fermata.WorkflowProvider"));
            jar.write("ShopWorkflows\n".getBytes(UTF_8));
        }
        return this;
    }

    Ended run(String... args) {
        return run(new StringWriter(), args);
    }

    Serving serve() throws Exception {
        StringWriter out = new StringWriter();
        FutureTask<Ended> serving = new FutureTask<>(() -> run(out, "serve", "--port", "0"));
        Thread thread = new Thread(serving, "serve");
        thread.start();
        Pattern ready = Pattern.compile("ready at (\\S+)\\R");
        await().atMost(PATIENCE)
                .until(() -> serving.isDone() || ready.matcher(out.toString()).find());
        Matcher line = ready.matcher(out.toString());
        if (!line.find()) {
            throw new AssertionError(serving.get());
        }
        return new Serving(line.group(1), thread);
    }

    private Ended run(StringWriter out, String... args) {
        StringWriter err = new StringWriter();
        InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
        int code = FermataCommand.run(
                new ProcessContext(variables, directory, in, new PrintWriter(out, true), new PrintWriter(err, true)),
                args);
        return new Ended(code, out.toString(), err.toString());
    }
}
