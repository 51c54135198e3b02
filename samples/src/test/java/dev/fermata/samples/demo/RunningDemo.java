package dev.fermata.samples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fermata.testsupport.ChildJvm;
import dev.fermata.testsupport.Http;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** The demo in a JVM of its own, used as a visitor would: by what it prints. */
record RunningDemo(ChildJvm jvm) implements AutoCloseable {
    static RunningDemo start(String... flags) {
        String[] all = Stream.concat(Stream.of("--port", "0"), Stream.of(flags)).toArray(String[]::new);
        return new RunningDemo(ChildJvm.start(DemoCommand.class, all));
    }

    URI address() {
        return URI.create(jvm.awaitLine("^Fermata is running at").replaceAll(".* ", ""));
    }

    Http as(String token) {
        return new Http(address(), token);
    }

    /** The path of the printed curl line, under /api/v1. */
    String curlPath() {
        return curlLine().replaceAll(".*/api/v1", "");
    }

    Http.Answer followCurlLine() {
        return as(curlLine().replaceAll(".*Bearer (\\S+)\".*", "$1")).post(curlPath(), "");
    }

    String mailbox() throws IOException {
        try (InputStream page = URI.create(jvm.awaitLine("/mailbox$").replaceAll(".* ", ""))
                .toURL()
                .openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }

    List<String> keys(String query) {
        JsonNode executions = as("demo-admin").get("/executions?" + query);
        return executions.findValuesAsText("key");
    }

    @Override
    public void close() {
        jvm.terminate();
    }

    private String curlLine() {
        return jvm.awaitLine("curl .*/approve$");
    }
}
