package dev.fermata.benchmarks.workload;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.benchmarks.measure.Latencies;
import dev.fermata.emulators.ForwardingSource;
import dev.fermata.queue.adapter.AcknowledgeFailure;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The real adapter, with its pollers held back until the clock runs, and its deletes timed. */
final class WatchedSource extends ForwardingSource {
    final Latencies deletes = new Latencies();

    private final CountDownLatch polling;
    private final CountDownLatch released = new CountDownLatch(1);
    private final Semaphore deleted = new Semaphore(0);

    WatchedSource(QueueSource source) {
        super(source);
        this.polling = new CountDownLatch(source.pollers());
    }

    /** Lets the pollers go, once all are ready. */
    void release() throws InterruptedException {
        Expect.same("all pollers being ready", true, polling.await(Expect.PATIENCE.toSeconds(), TimeUnit.SECONDS));
        released.countDown();
    }

    /** Waits for so many further messages to be deleted. */
    void awaitDeletes(int count) throws InterruptedException {
        Expect.same(
                "all messages being deleted",
                true,
                deleted.tryAcquire(count, Expect.PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    @Override
    protected List<ReceivedMessage> receive(QueueReceiver receiver) {
        polling.countDown();
        Uninterruptibles.awaitUninterruptibly(released);
        return receiver.receive();
    }

    @Override
    protected List<AcknowledgeFailure> acknowledge(QueueReceiver receiver, List<ReceivedMessage> messages) {
        long begin = System.nanoTime();
        List<AcknowledgeFailure> failures = receiver.acknowledge(messages);
        deletes.add(Duration.ofNanos(System.nanoTime() - begin));
        deleted.release(messages.size() - failures.size());
        return failures;
    }

    @Override
    protected void close(QueueReceiver receiver) {
        released.countDown();
        receiver.close();
    }
}
