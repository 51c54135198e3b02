package dev.fermata.internal.schedule.cron;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.InvalidInputException;
import java.text.ParseException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Date;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.CronExpression;

class CronTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Instant A_FRIDAY_NOON = Instant.parse("2027-01-01T12:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @hourly          | 2027-01-01T13:00:00Z
            @Daily           | 2027-01-02T00:00:00Z
            @midnight        | 2027-01-02T00:00:00Z
            @weekly          | 2027-01-03T00:00:00Z
            @monthly         | 2027-02-01T00:00:00Z
            @yearly          | 2028-01-01T00:00:00Z
            @annually        | 2028-01-01T00:00:00Z
            0 9 * * 1-5      | 2027-01-04T09:00:00Z
            0 0 9 * * MON-FRI | 2027-01-04T09:00:00Z
            0 0 9 * * 0      | 2027-01-03T09:00:00Z
            0 0 9 ? * 1-7    | 2027-01-02T09:00:00Z
            0 0 9 13 * FRI   | 2027-08-13T09:00:00Z
            0 22-2 * * *     | 2027-01-01T22:00:00Z
            0 9 * * SAT-MON  | 2027-01-02T09:00:00Z
            0 9 * DEC-FEB 2  | 2027-01-05T09:00:00Z
            0 9 L-1W * ?     | 2027-01-29T09:00:00Z
            0 9 * * 5#2      | 2027-01-08T09:00:00Z
            0 0 9 * * *      | 2027-01-02T09:00:00Z
            '\uFEFF 0  9\t* * mon ' | 2027-01-04T09:00:00Z
            0 0 29 2 *       | 2028-02-29T00:00:00Z
            0 0 30 2 MON     | 2027-02-01T00:00:00Z
            0 0 29 2 */7     | 2032-02-29T00:00:00Z
            0 0 0 1 1 ? 2040 | 2040-01-01T00:00:00Z
            """)
    void eachFormKeepsItsMeaning(String expression, Instant next) {
        assertThat(Cron.parse(expression, UTC).after(A_FRIDAY_NOON)).contains(next);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*/20 * * * * ?",
                "0 0/45 9-10 * * ?",
                "0 15 10 L * ?",
                "0 15 10 L-2 * ?",
                "0 0 8 LW * ?",
                "0 0 8 15W * ?",
                "0 0 8 1W * ?",
                "0 0 8 ? * 6L *",
                "0 0 8 ? * 6#3 *",
                "0 0 8 ? * MON#5",
                "0 0 8 ? * FRIL",
                "0 0 8 ? * L",
                "0 50-10/7 8 28-3 NOV-FEB ?",
                "0 0 8 ? * 1 *",
                "0 0 8 ? * 7 *",
                "0 0 8 ? * */2 *",
                "0 0 8 ? * MON-FRI",
                "0 0 8 ? * FRI-MON",
                "0 0 22-2 * * ?",
                "0 0 8 1/10 JAN,JUL ?",
                "0 0 8 31 * ?",
                "0 0 8 * * ? 2028-2030"
            })
    @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
    void quartzsFormMeansWhatItDoesToQuartz(String expression) throws ParseException {
        CronExpression quartz = new CronExpression(expression);
        quartz.setTimeZone(TimeZone.getTimeZone(UTC));
        Cron cron = Cron.parse(expression, UTC);

        Instant from = A_FRIDAY_NOON;
        for (int i = 0; i < 60; i++) {
            Instant expected = quartz.getTimeAfter(Date.from(from)).toInstant();
            assertThat(cron.after(from)).as("%s after %s", expression, from).contains(expected);
            from = expected;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 30 2 *", "0 0 31 4,6 *", "0 0 30 2 */2", "0 0 0 31 2 ?", "0 0 0 29 2 ? 2027"})
    void oneThatNeverFiresIsRefusedByName(String expression) {
        assertThatThrownBy(() -> Cron.parse(expression, UTC))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(expression, "never fires");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "daily",
                "@reboot",
                "* * * *",
                "60 * * * *",
                "0 24 * * *",
                "0 0 0 * *",
                "0 0 * 13 *",
                "0 0 * * 8",
                "*/0 * * * *",
                "0 0 * * FUN",
                "1- * * * *",
                "0 0 9x * * ?",
                "0 0 9 ? * 0 *",
                "0 0 9 ? * MON#6",
                "0 0 9 L-31 * ?",
                "*/90 * * * *",
                "0 0 0 * * ? 2030-2028",
                ", * * * *",
                "0 0 0 * * ? 2030 1"
            })
    void oneThatIsNotValidIsRefusedByName(String expression) {
        assertThatThrownBy(() -> Cron.parse(expression, UTC))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(expression, "is not valid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 9 ? * 1-5 | MON,TUE,WED,THU,FRI | SUN,MON,TUE,WED,THU
            0 0 9 * * 7   | SUN                 | SAT
            0 0 9 ? * 6#3 | SAT#3               | FRI#3
            0 0 9 ? * */2 | SUN,MON,WED,FRI     | SUN,TUE,THU,SAT
            """)
    void weekdaysThatSpringAndQuartzReadDifferentlyAreRefusedWithBothReadings(
            String expression, String spring, String quartz) {
        assertThatThrownBy(() -> Cron.parse(expression, UTC))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(spring + " to Spring", quartz + " to Quartz", "names");
    }

    @Test
    void aDailyTimeThatTheClocksSkipComesAnHourLater() {
        assertThat(Cron.parse("30 2 * * *", BERLIN).after(Instant.parse("2027-03-27T01:30:00Z")))
                .contains(Instant.parse("2027-03-28T01:30:00Z"));
    }

    @Test
    void aDailyTimeThatTheClocksRepeatComesOnce() {
        Cron cron = Cron.parse("30 2 * * *", BERLIN);
        Instant firstTimeRound = Instant.parse("2027-10-31T00:30:00Z");

        assertThat(cron.after(Instant.parse("2027-10-30T00:30:00Z"))).contains(firstTimeRound);
        assertThat(cron.after(firstTimeRound)).contains(Instant.parse("2027-11-01T01:30:00Z"));
    }
}
