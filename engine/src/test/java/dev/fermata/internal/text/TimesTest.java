package dev.fermata.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.InvalidInputException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @ValueSource(strings = {"3M", " 3 M", "-3M", "3M 2D", "1W3M", "3m 2d", "3m1w"})
    void whatMayBeMonthsIsRefusedWithBothSpellings(String text) {
        assertThatThrownBy(() -> Times.duration(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("minutes or months", "\"3m\"", "\"90d\"");
    }

    @ParameterizedTest
    @CsvSource({
        "3m, PT3M",
        "PT3M, PT3M",
        "pt3m, PT3M",
        "1H30M, PT90M",
        "3M 20S, PT200S",
        "1d 3m, PT1443M",
        "3MS, PT0.003S"
    })
    void whatCanOnlyBeMinutesIsRead(String text, Duration meant) {
        assertThat(Times.duration(text)).isEqualTo(meant);
    }
}
