package dev.fermata.queuetests;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.fermata.FermataBuilder;
import dev.fermata.queue.Binding;
import dev.fermata.queue.adapter.Decoded;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.queuetests.Cluster.Job;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** An instance that takes the messages of both services as far as one stage, and waits there to be killed. */
final class InstanceToKill {
    enum Stage {
        RECEIVED,
        RECORDED,
        DELETED,
        PROCESSING,
        DONE_BUT_NOT_DELETED
    }

    private InstanceToKill() {}

    /** Takes the stage, the database's URL and schema, and then the address and name of a queue of each service. */
    public static void main(String[] args) {
        Stage stage = Stage.valueOf(args[0]);
        FermataBuilder instance = Cluster.builder(args[1], args[2]);
        instance.bind(haltingAt(stage, Service.SQS.source(args[3], args[4], TestQueue.SHORT_LEASE)));
        instance.bind(haltingAt(stage, Service.AZURE.source(args[5], args[6], TestQueue.SHORT_LEASE)));
        instance.start();
        haltIf(true, "main");
    }

    private static Binding haltingAt(Stage stage, QueueSource real) {
        QueueSource source = new HookedSource(real) {
            @Override
            List<ReceivedMessage> afterReceive(List<ReceivedMessage> batch) {
                haltIf(stage == Stage.RECEIVED, name());
                return batch;
            }

            @Override
            void beforeDelete() {
                haltIf(stage == Stage.RECORDED || stage == Stage.DONE_BUT_NOT_DELETED, name());
            }

            @Override
            public Decoded decode(String rawBody) {
                haltIf(stage == Stage.RECORDED || stage == Stage.DELETED, name());
                return super.decode(rawBody);
            }
        };
        return Binding.from(source).start(Cluster.JOB, text -> {
            haltIf(stage == Stage.PROCESSING, real.name());
            return new Job(text);
        });
    }

    private static void haltIf(boolean halt, String where) {
        if (halt) {
            System.out.println("halted " + where);
            Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
        }
    }
}
