package dev.fermata.samples.queuedemo;

import dev.fermata.Fermata;
import dev.fermata.Tenant;
import dev.fermata.azure.AzureQueue;
import dev.fermata.embedded.LocalPostgres;
import dev.fermata.emulators.Azurite;
import dev.fermata.emulators.ElasticMq;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.PostgresStore;
import dev.fermata.queue.MessageQuery;
import dev.fermata.queue.adapter.OutgoingMessage;
import dev.fermata.queue.adapter.QueueReceiver;
import dev.fermata.queue.adapter.QueueSender;
import dev.fermata.queue.adapter.ReceivedMessage;
import dev.fermata.samples.invoices.InvoiceWorkflow;
import dev.fermata.server.Authenticator;
import dev.fermata.server.Caller;
import dev.fermata.server.FermataServer;
import dev.fermata.sqs.SqsQueue;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionQuery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Invoices arrive on SQS and results leave on an Azure queue. The program also acts as the other systems and the
 * approvers.
 */
public final class InvoiceDemo {
    private static final Actor OWNER = Actor.of("olga");

    /** No secret, which is why the server listens on loopback only. */
    private static final Authenticator TOKENS = Authenticator.ofTokens(
            Map.of("demo-admin", Caller.of(Tenant.DEFAULT, Actor.of("admin").withRole(Role.ADMIN))));

    private static final List<String> INVOICES = List.of(
            invoice("INV-1", "Paper Mill", "120.00"),
            invoice("INV-2", "Steel Works", "8400.00"),
            invoice("INV-2", "Steel Works", "8400.00"),
            invoice("INV-3", "Yacht Hire", "99000.00"),
            invoice("INV-4", "Paper Mill", "\"lots\""));

    private InvoiceDemo() {}

    /** With the system property {@code stay}, everything stays open for your own messages until you press Enter. */
    public static void main(String[] args) throws InterruptedException {
        run(System.out::println, (queueUrl, api) -> {
            if (Boolean.getBoolean("stay")) {
                System.out.printf("%nQUEUE=%s%nAPI=%s%nPress Enter to stop.%n", queueUrl, api);
                awaitEnter();
            }
        });
    }

    /** @param afterwards gets the URLs of the invoices' queue and of the HTTP API, which are open until it returns */
    static void run(Consumer<String> out, BiConsumer<String, String> afterwards) throws InterruptedException {
        try (LocalPostgres postgres = LocalPostgres.startTemporary();
                ElasticMq aws = ElasticMq.start();
                Azurite azure = Azurite.start()) {
            SqsQueue invoices = aws.createQueue("invoices");
            AzureQueue results = azure.createQueue("results");
            try (Fermata fermata = InvoiceWorkflow.install(
                                    Fermata.builder(PostgresStore.at(postgres.jdbcUrl())),
                                    invoices.source(),
                                    results.destination())
                            .start();
                    FermataServer server =
                            FermataServer.builder(fermata, TOKENS).port(0).start()) {
                sendInvoices(invoices, out);
                decide(fermata, out);
                collectResults(results, out);
                showParked(fermata, out);
                afterwards.accept(
                        aws.url("invoices"), server.uri().resolve("/api/v1").toString());
            }
        }
    }

    private static String invoice(String number, String supplier, String amount) {
        return """
                {"number":"%s","supplier":"%s","amount":%s,"costCentre":"plant","enteredBy":"ian"}""".formatted(number, supplier, amount);
    }

    private static void awaitEnter() {
        try {
            System.in.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
                fermata.suspensions().reject(request.id(), OWNER, "Nobody ordered this.");
                out.accept("rejected  " + request.title());
            } else {
                fermata.suspensions().approve(request.id(), OWNER);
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
