package dev.fermata.queuetests;

import static dev.fermata.queuetests.Cluster.parked;
import static dev.fermata.queuetests.Cluster.startingJobs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.Fermata;
import dev.fermata.azure.AzureQueue;
import dev.fermata.azure.AzureSource;
import dev.fermata.azure.Encoding;
import dev.fermata.queue.TrackedMessage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EngineOnAzureSlowTest {
    @AutoClose
    private final Cluster cluster = new Cluster();

    private final TestQueue.Azure queue = TestQueue.Azure.created();

    @Test
    void aMessageInTheWrongEncodingIsKeptAsReceivedAndRunsOnceTheSettingFits() {
        List.of("WzFd", "[2]", "Wz\nNd\n", "//4=").forEach(queue::put);
        String connectionString = queue.address();
        String queueName = queue.name();

        // example: docs/guides/queues.md
        AzureQueue invoices = AzureQueue.of(connectionString, queueName).withEncoding(Encoding.BASE64);
        AzureSource source = invoices.source().withLongestIdlePause(Duration.ofSeconds(1));
        // end of example
        try (Fermata instance = cluster.builder().bind(startingJobs(source)).start()) {
            assertThat(cluster.jobsOnceDrained(instance, queue)).containsExactlyInAnyOrder("[1]", "[3]");
            assertThat(parked(instance))
                    .allMatch(message -> message.error().orElseThrow().contains("BASE64"))
                    .extracting(TrackedMessage::body)
                    .containsExactlyInAnyOrder("[2]", "//4=");
        }

        Fermata raw = cluster.start(startingJobs(queue.queue().source()));
        parked(raw).stream()
                .filter(message -> message.body().equals("[2]"))
                .forEach(message -> raw.messages().replay(message.id()));

        assertThat(cluster.jobsOnceDrained(raw, queue)).containsExactlyInAnyOrder("[1]", "[2]", "[3]");
    }
}
