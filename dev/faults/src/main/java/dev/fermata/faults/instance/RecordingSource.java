package dev.fermata.faults.instance;

import dev.fermata.emulators.ForwardingSource;
import dev.fermata.faults.ledger.Ledger;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSource;
import dev.fermata.queue.adapter.ReceivedMessage;
import java.util.List;

/** A real queue whose receipts go into the ledger, to show that the run had redeliveries. */
final class RecordingSource extends ForwardingSource {
    private final Ledger ledger;

    RecordingSource(QueueSource source, Ledger ledger) {
        super(source);
        this.ledger = ledger;
    }

    @Override
    protected List<ReceivedMessage> receive(QueueReceiver receiver) {
        List<ReceivedMessage> messages = receiver.receive();
        messages.forEach(message -> ledger.add("receipt", message.messageId()));
        return messages;
    }
}
