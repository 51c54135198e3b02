package dev.fermata.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Limits;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReadBudgetTest {
    @Test
    void aRequestKeepsItsMemoryUntilItEndsAndNeverWaitsForItself() {
        try (ReadBudget.Request ignored = ReadBudget.beginRequest()) {
            ReadBudget.read(Limits.LARGE_BYTES_BUDGET, () -> "all");

            assertThat(ReadBudget.read(Limits.LARGE_BYTES_BUDGET, () -> "again"))
                    .isEqualTo("again");
            assertThatThrownBy(ReadBudgetTest::anotherRequest).hasCauseInstanceOf(UnavailableException.class);
        }
        assertThat(anotherRequest()).isEqualTo("read");
    }

    @Test
    void aJobKeepsItsMemoryOnlyWhileItReads() {
        ReadBudget.read(
                Limits.LARGE_BYTES_BUDGET,
                () -> assertThatThrownBy(ReadBudgetTest::anotherRequest)
                        .hasCauseInstanceOf(UnavailableException.class));

        assertThat(anotherRequest()).isEqualTo("read");
    }

    private static String anotherRequest() {
        return CompletableFuture.supplyAsync(
                        () -> {
                            try (ReadBudget.Request ignored = ReadBudget.beginRequest(Duration.ZERO)) {
                                return ReadBudget.read(Limits.JSON_BYTES, () -> "read");
                            }
                        },
                        task -> new Thread(task).start())
                .join();
    }
}
