package dev.fermata.postgres.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.cron.Cron;
import dev.fermata.internal.text.Times;
import dev.fermata.testsupport.EdgeCaseGenerator;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Generated durations, times and cron expressions are read for what they say, or refused as invalid input. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GeneratedTimesTest {
    @Test
    void aDurationMeansTheSameInEachSpelling() {
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("durations");
        for (int i = 0; i < EdgeCaseGenerator.cases(500); i++) {
            Duration duration = Duration.ofSeconds(edgeCaseGenerator.below(Integer.MAX_VALUE))
                    .plusMillis(edgeCaseGenerator.below(1_000));
            String inParts = "%dd %dH%dm %d.%03ds"
                    .formatted(
                            duration.toDays(),
                            duration.toHoursPart(),
                            duration.toMinutesPart(),
                            duration.toSecondsPart(),
                            duration.toMillisPart());

            assertThat(List.of(
                            duration.toString(),
                            inParts,
                            duration.toMillis() % 1_000 + "ms " + duration.toSeconds() + "s"))
                    .map(Times::duration)
                    .containsOnly(duration);
            read(
                            edgeCaseGenerator.damage(
                                    edgeCaseGenerator.oneIn(2) ? inParts : edgeCaseGenerator.duration()),
                            Times::duration)
                    .ifPresent(odd -> assertThat(Times.duration(odd.toString())).isEqualTo(odd));
        }
    }

    @Test
    void aTimeMeansTheSameAtEachOffset() {
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("times");
        for (int i = 0; i < EdgeCaseGenerator.cases(500); i++) {
            Instant time = Instant.ofEpochSecond(
                    100L * edgeCaseGenerator.below(Integer.MAX_VALUE), edgeCaseGenerator.below(1_000_000_000));
            String text = time.atOffset(ZoneOffset.ofTotalSeconds(900 * (edgeCaseGenerator.below(145) - 72)))
                    .toString();

            assertThat(Times.instant(text)).isEqualTo(time);
            read(
                    edgeCaseGenerator.damage(edgeCaseGenerator.oneIn(2) ? text : edgeCaseGenerator.time()),
                    Times::instant);
            read(edgeCaseGenerator.insteadOf("UTC"), Times::zone);
        }
    }

    @Test
    void aCronExpressionThatIsAcceptedMovesForwardAndSkipsNothing() {
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("cron");
        int accepted = 0;
        for (int i = 0; i < EdgeCaseGenerator.cases(400); i++) {
            String expression = edgeCaseGenerator.oneIn(5)
                    ? edgeCaseGenerator.damage(edgeCaseGenerator.cron())
                    : edgeCaseGenerator.cron();
            ZoneId zone = read(edgeCaseGenerator.zone(), Times::zone).orElse(ZoneOffset.UTC);
            Instant from = Instant.ofEpochSecond(
                    edgeCaseGenerator.oneIn(10) ? 253_402_300_000L : edgeCaseGenerator.below(Integer.MAX_VALUE));
            Optional<Cron> cron = read(expression, text -> Cron.parse(text, zone));
            Optional<Instant> next = cron.flatMap(parsed -> parsed.after(from));
            if (next.isPresent()) {
                accepted++;
                Instant between = from.plus(Duration.between(from, next.get()).dividedBy(2));
                assertThat(next.get()).as(expression).isAfter(from);
                assertThat(cron.get().after(between))
                        .as("%s in %s from %s", expression, zone, from)
                        .isEqualTo(next);
            }
        }
        assertThat(accepted).isGreaterThan(20);
    }

    @Test
    void aNearestWeekdayBeginsWithItsFirstTime() {
        assertThat(Cron.parse("1 59 * 15W * ?", ZoneOffset.UTC).after(Instant.parse("2016-08-10T11:32:30Z")))
                .contains(Instant.parse("2016-08-15T00:59:01Z"));
    }

    /** Any other exception fails the test. */
    private static <T> Optional<T> read(String text, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(text));
        } catch (InvalidInputException refusal) {
            return Optional.empty();
        }
    }
}
