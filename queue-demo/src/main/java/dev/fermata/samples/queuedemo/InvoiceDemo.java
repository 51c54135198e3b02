package dev.fermata.samples.queuedemo;

import dev.fermata.Fermata;
import dev.fermata.azure.AzureQueue;
import dev.fermata.embedded.LocalPostgres;
import dev.fermata.emulators.Azurite;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.identity.Actor;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.samples.invoices.InvoiceWorkflow;
import dev.fermata.sqs.SqsQueue;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Invoices arrive on SQS and results leave on an Azure queue. The program plays suppliers, finance and payments. */
public final class InvoiceDemo {
    private static final Actor FINANCE = Actor.of("fiona").withGroups("finance");
    private static final List<String> INVOICES = List.of(
            "{\"number\":\"INV-1\",\"supplier\":\"Paper Mill\",\"amount\":120.00}",
            "{\"number\":\"INV-2\",\"supplier\":\"Steel Works\",\"amount\":8400.00}",
            "{\"number\":\"INV-2\",\"supplier\":\"Steel Works\",\"amount\":8400.00}",
            "{\"number\":\"INV-3\",\"supplier\":\"Yacht Hire\",\"amount\":99000.00}",
            "{\"number\":\"INV-4\",\"supplier\":\"Paper Mill\",\"amount\":\"lots\"}");

    private InvoiceDemo() {}

    public static void main(String[] args) throws InterruptedException {
        run(System.out::println);
    }

    static void run(Consumer<String> out) throws InterruptedException {
        try (LocalPostgres postgres = LocalPostgres.startTemporary();
                ElasticMq aws = ElasticMq.start();
                Azurite azure = Azurite.start()) {
            SqsQueue invoices = aws.createQueue("invoices");
            AzureQueue results = azure.createQueue("results");
            try (Fermata fermata = InvoiceWorkflow.install(
                            Fermata.builder(PostgresStore.at(postgres.jdbcUrl())),
                            invoices.source(),
                            results.destination())
                    .start()) {
                sendInvoices(invoices, out);
                decide(fermata, out);
                collectResults(results, out);
                showParked(fermata, out);
            }
        }
    }

    private static void sendInvoices(SqsQueue invoices, Consumer<String> out) {
        try (QueueSender suppliers = invoices.destination().open()) {
            for (String invoice : INVOICES) {
                suppliers.send(OutgoingMessage.of(invoice));
                out.accept("sent      " + invoice);
            }
        }
    }

    private static void decide(Fermata fermata, Consumer<String> out) throws InterruptedException {
        Supplier<List<Suspension>> inbox = () -> fermata.suspensions()
                .list(SuspensionQuery.pending(), PageRequest.first())
                .items();
        for (Suspension request : awaitAtLeast(2, inbox)) {
            if (request.title().contains("Yacht")) {
                fermata.suspensions().reject(request.id(), FINANCE, "Nobody ordered this.");
                out.accept("rejected  " + request.title());
            } else {
                fermata.suspensions().approve(request.id(), FINANCE);
                out.accept("approved  " + request.title());
            }
        }
    }

    private static void collectResults(AzureQueue results, Consumer<String> out) throws InterruptedException {
        List<ReceivedMessage> received = new ArrayList<>();
        try (QueueReceiver payments = results.source().open()) {
            awaitAtLeast(3, () -> {
                received.addAll(payments.receive());
                return received;
            });
            payments.acknowledge(received);
        }
        received.forEach(result -> out.accept("result    " + result.body()));
    }

    private static void showParked(Fermata fermata, Consumer<String> out) throws InterruptedException {
        awaitAtLeast(
                        1,
                        () -> fermata.messages()
                                .list(MessageQuery.parked(), PageRequest.first())
                                .items())
                .forEach(message -> out.accept("parked    " + message.error().orElseThrow()));
    }

    private static <T> List<T> awaitAtLeast(int count, Supplier<List<T>> look) throws InterruptedException {
        List<T> found = look.get();
        while (found.size() < count) {
            Thread.sleep(100);
            found = look.get();
        }
        return found;
    }
}
