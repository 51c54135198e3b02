package dev.fermata.samples.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fermata.embedded.LocalPostgres;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SharedDatabaseSlowTest {
    @Test
    void twoDemosThatStartAtOnceShareOneSetOfExamples() {
        try (LocalPostgres postgres = LocalPostgres.startTemporary();
                RunningDemo first = RunningDemo.start("--jdbc-url", postgres.jdbcUrl());
                RunningDemo second = RunningDemo.start("--jdbc-url", postgres.jdbcUrl())) {
            assertThat(first.curlPath()).isEqualTo(second.curlPath());

            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(first.mailbox() + second.mailbox())
                            .contains("To manager@example.com", "/link/"));

            second.followCurlLine().expect(200);

            await().atMost(Duration.ofSeconds(60))
                    .untilAsserted(() -> assertThat(first.keys("workflow=expense&status=completed"))
                            .containsExactlyInAnyOrder("lunch-1", "hotel-1"));
            assertThat(first.as("demo-other-admin").get("/executions").get("items"))
                    .isEmpty();
        }
    }
}
