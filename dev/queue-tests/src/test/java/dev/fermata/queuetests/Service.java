package dev.fermata.queuetests;

import dev.fermata.azure.AzureQueue;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.queue.adapter.QueueSource;
import java.time.Duration;

/** The queue services that a test runs on, one after the other. */
enum Service {
    SQS(1 << 20, 10),
    AZURE(64 << 10, 32);

    final int largestBytes;
    final int batchSize;

    Service(int largestBytes, int batchSize) {
        this.largestBytes = largestBytes;
        this.batchSize = batchSize;
    }

    TestQueue missingQueue() {
        return this == SQS ? new TestQueue.Sqs(Emulators.freshName()) : new TestQueue.Azure(Emulators.freshName());
    }

    TestQueue newQueue() {
        TestQueue queue = missingQueue();
        queue.create();
        return queue;
    }

    /** A source that notices a new message soon. It starts no emulator, so another process can use it. */
    QueueSource source(String address, String name, Duration visibility) {
        return switch (this) {
            case SQS ->
                ElasticMq.queueAt(address)
                        .source()
                        .withWaitTime(Duration.ofSeconds(1))
                        .withVisibilityTimeout(visibility);
            case AZURE ->
                AzureQueue.of(address, name)
                        .source()
                        .withLongestIdlePause(Duration.ofMillis(50))
                        .withVisibilityTimeout(visibility);
        };
    }
}
