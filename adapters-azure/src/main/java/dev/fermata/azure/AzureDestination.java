package dev.fermata.azure;

import dev.fermata.internal.text.MessageChecks;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.queue.adapter.QueueSender;

/** Encodes and sends. Azure has neither groups nor de-duplication, so only a message's body is sent. */
record AzureDestination(AzureQueue queue) implements QueueDestination {
    private static final int MAX_BYTES = 64 * 1024;
    private static final int CONCURRENT_SENDS = 50;

    @Override
    public String name() {
        return queue.toString();
    }

    @Override
    public void check(OutgoingMessage message) {
        encode(message);
    }

    @Override
    public QueueSender open() {
        return new Sender();
    }

    @Override
    public String toString() {
        return name();
    }

    private String encode(OutgoingMessage message) {
        String text = queue.encoding() == Encoding.BASE64 ? Base64Text.encode(name(), message.body()) : message.body();
        MessageChecks.xmlCharacters(name(), text);
        MessageChecks.size(name(), text, MAX_BYTES);
        return text;
    }

    private final class Sender implements QueueSender {
        private final AzureConnection connection = queue.connect(CONCURRENT_SENDS);

        @Override
        public void send(OutgoingMessage message) {
            String text = encode(message);
            try {
                connection
                        .call(client -> client.sendMessageWithResponse(text, null, queue.timeToLive()))
                        .block();
            } catch (RuntimeException e) {
                throw AzureErrors.translateSend(queue, e);
            }
        }

        @Override
        public void close() {
            connection.close();
        }
    }
}
