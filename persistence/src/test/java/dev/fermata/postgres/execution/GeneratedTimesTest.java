package dev.fermata.postgres.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.schedule.cron.Cron;
import dev.fermata.internal.text.Times;
import dev.fermata.testsupport.Awkward;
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
        Awkward awkward = new Awkward("durations");
        for (int i = 0; i < Awkward.cases(500); i++) {
            Duration duration =
                    Duration.ofSeconds(awkward.below(Integer.MAX_VALUE)).plusMillis(awkward.below(1_000));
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
            read(awkward.damage(awkward.oneIn(2) ? inParts : awkward.duration()), Times::duration)
                    .ifPresent(odd -> assertThat(Times.duration(odd.toString())).isEqualTo(odd));
        }
    }

    @Test
    void aTimeMeansTheSameAtEachOffset() {
        Awkward awkward = new Awkward("times");
        for (int i = 0; i < Awkward.cases(500); i++) {
            Instant time = Instant.ofEpochSecond(100L * awkward.below(Integer.MAX_VALUE), awkward.below(1_000_000_000));
            String text = time.atOffset(ZoneOffset.ofTotalSeconds(900 * (awkward.below(145) - 72)))
                    .toString();

            assertThat(Times.instant(text)).isEqualTo(time);
            read(awkward.damage(awkward.oneIn(2) ? text : awkward.time()), Times::instant);
            read(awkward.insteadOf("UTC"), Times::zone);
        }
    }

    @Test
    void aCronExpressionThatIsAcceptedMovesForwardAndSkipsNothing() {
        Awkward awkward = new Awkward("cron");
        int accepted = 0;
        for (int i = 0; i < Awkward.cases(400); i++) {
            String expression = awkward.oneIn(5) ? awkward.damage(awkward.cron()) : awkward.cron();
            ZoneId zone = read(awkward.zone(), Times::zone).orElse(ZoneOffset.UTC);
            Instant from =
                    Instant.ofEpochSecond(awkward.oneIn(10) ? 253_402_300_000L : awkward.below(Integer.MAX_VALUE));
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
