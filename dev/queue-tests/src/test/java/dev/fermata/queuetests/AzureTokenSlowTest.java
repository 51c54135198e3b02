package dev.fermata.queuetests;

import static dev.fermata.queuetests.Waits.receive;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import dev.fermata.azure.AzureQueue;
import dev.fermata.emulators.Azurite;
import dev.fermata.json.Json;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;

/** Tokens need HTTPS, and so an emulator of their own, whose certificate this JVM trusts for the test. */
class AzureTokenSlowTest {
    private static final String PASSWORD = "for-this-test";

    @AfterEach
    void trustTheUsualCertificatesAgain() {
        System.clearProperty("javax.net.ssl.trustStore");
        System.clearProperty("javax.net.ssl.trustStorePassword");
    }

    @Test
    void aTokenForStorageSendsReceivesAndDeletesAndAnotherIsRefused(@TempDir Path directory) throws Exception {
        try (Azurite azurite = Azurite.startWithTokens(trustedKeys(directory), PASSWORD)) {
            azurite.createQueue("invoices");
            String url = azurite.client("invoices").getQueueUrl();
            AzureQueue queue = AzureQueue.at(url, tokensFor("https://storage.azure.com"));
            AzureQueue stranger = AzureQueue.at(url, tokensFor("another-service"));

            try (QueueSender sender = queue.destination().open();
                    QueueReceiver receiver = queue.source().open();
                    QueueReceiver refused = stranger.source().open()) {
                sender.send(OutgoingMessage.of("body"));
                assertThatThrownBy(refused::receive)
                        .isInstanceOf(QueueSetupException.class)
                        .hasMessageContaining("refused the credentials");
                List<ReceivedMessage> received = receive(receiver, 1);

                assertThat(received).extracting(ReceivedMessage::body).containsExactly("body");
                assertThat(receiver.acknowledge(received)).isEmpty();
            }
        }
    }

    /** Azurite reads the claims as text, and calls neither the issuer nor the audience. */
    private static TokenCredential tokensFor(String audience) {
        OffsetDateTime expiry = OffsetDateTime.now(ZoneOffset.UTC).plusHours(1);
        Map<String, Object> claims = Map.of(
                "iss",
                "https://sts.windows.net/test/",
                "aud",
                audience,
                "iat",
                1,
                "nbf",
                1,
                "exp",
                expiry.toEpochSecond());
        String token = encode(Map.of("alg", "none")) + "." + encode(claims) + ".";
        return request -> Mono.just(new AccessToken(token, expiry));
    }

    private static String encode(Object part) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Json.of(part).toString().getBytes(UTF_8));
    }

    private static Path trustedKeys(Path directory) throws IOException, InterruptedException {
        Path file = directory.resolve("azurite.pfx");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=Azurite", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
        System.setProperty("javax.net.ssl.trustStore", file.toString());
        System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
        return file;
    }
}
