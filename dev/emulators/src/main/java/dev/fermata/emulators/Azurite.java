package dev.fermata.emulators;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.storage.queue.QueueClient;
import com.azure.storage.queue.QueueServiceClient;
import com.azure.storage.queue.QueueServiceClientBuilder;
import dev.fermata.azure.AzureQueue;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Azure's queue emulator in a Node process, which this module's build installs. It checks credentials. */
public final class Azurite implements AutoCloseable {
    private static final String ACCOUNT = "local";
    private static final Pattern LISTENING = Pattern.compile("successfully listens on (https?://\\S+)");

    private final Process process;
    private final String connectionString;
    private final QueueServiceClient service;

    private Azurite(Process process, String key) throws IOException {
        this.process = process;
        URI address = URI.create(awaitAddress(process));
        this.connectionString = "DefaultEndpointsProtocol=%s;AccountName=%s;AccountKey=%s;QueueEndpoint=%s/%s"
                .formatted(address.getScheme(), ACCOUNT, key, address, ACCOUNT);
        this.service = new QueueServiceClientBuilder()
                .connectionString(connectionString)
                .buildClient();
    }

    public static Azurite start() {
        return start(List.of());
    }

    /** Speaks HTTPS with the key of a PKCS #12 file, and takes any token whose claims are right, signed or not. */
    public static Azurite startWithTokens(Path keyStore, String password) {
        return start(List.of("--oauth=basic", "--cert=" + keyStore, "--pwd=" + password));
    }

    private static Azurite start(List<String> options) {
        Path home = installation();
        String key = randomKey();
        ProcessBuilder node = new ProcessBuilder(
                        home.resolve("node/node").toString(),
                        "start.js",
                        "--queueHost=127.0.0.1",
                        "--queuePort=0",
                        "--inMemoryPersistence",
                        "--disableTelemetry",
                        "--silent")
                .directory(home.toFile())
                .redirectErrorStream(true);
        node.command().addAll(options);
        node.environment().put("AZURITE_ACCOUNTS", ACCOUNT + ":" + key);
        try {
            return new Azurite(node.start(), key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public AzureQueue createQueue(String name) {
        service.createQueue(name);
        return AzureQueue.of(connectionString, name);
    }

    public String connectionString() {
        return connectionString;
    }

    /** The SDK's own client, for the producer or consumer in a test. */
    public QueueClient client(String queueName) {
        return service.getQueueClient(queueName);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** This class is in target/classes or in a jar in target, and Azurite is beside either. */
    private static Path installation() {
        try {
            Path home = Path.of(Azurite.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolveSibling("azurite");
            if (!Files.exists(home.resolve("installed"))) {
                throw new IllegalStateException("Azurite is not in " + home
                        + ". \"mvn -Pslow -pl dev/emulators -am process-test-classes\" installs it.");
            }
            return home;
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String randomKey() {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        return Base64.getEncoder().encodeToString(key);
    }

    private static String awaitAddress(Process process) throws IOException {
        BufferedReader output = process.inputReader(UTF_8);
        StringBuilder printed = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher listening = LISTENING.matcher(line);
            if (listening.find()) {
                return listening.group(1);
            }
            printed.append('\n').append(line);
        }
        throw new IOException("Azurite ended before it listened. It printed:" + printed);
    }
}
