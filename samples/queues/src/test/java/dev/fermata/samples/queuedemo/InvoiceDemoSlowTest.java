package dev.fermata.samples.queuedemo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class InvoiceDemoSlowTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Test
    @Timeout(180)
    void eachReadableInvoiceGetsOneResultAndTheOtherIsParked() throws InterruptedException {
        List<String> lines = new ArrayList<>();

        InvoiceDemo.run(lines::add, InvoiceDemoSlowTest::parkAnInvoiceAsTheDocsSay);

        assertThat(lines)
                .filteredOn(line -> !line.startsWith("sent") && !line.startsWith("parked"))
                .containsExactlyInAnyOrder(
                        "approved  Pay 8400.00 EUR to Steel Works",
                        "rejected  Pay 99000.00 EUR to Yacht Hire",
                        "result    {\"number\":\"INV-1\",\"approved\":true}",
                        "result    {\"number\":\"INV-2\",\"approved\":true}",
                        "result    {\"number\":\"INV-3\",\"approved\":false}");
        assertThat(lines)
                .filteredOn(line -> line.startsWith("parked"))
                .singleElement()
                .asString()
                .contains("amount");
    }

    private static void parkAnInvoiceAsTheDocsSay(String queueUrl, String api) {
        String invoice = "{\"number\":\"A-1\",\"supplier\":\"Acme\",\"amount\":-5}";
        call(HttpRequest.newBuilder(URI.create(queueUrl))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString("Action=SendMessage&MessageBody=" + URLEncoder.encode(invoice, UTF_8))));

        HttpRequest.Builder parked = HttpRequest.newBuilder(URI.create(api + "/messages?status=parked"))
                .header("Authorization", "Bearer demo-admin");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(call(parked)).contains("a positive amount"));
    }

    private static String call(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), BodyHandlers.ofString()).join().body();
    }
}
