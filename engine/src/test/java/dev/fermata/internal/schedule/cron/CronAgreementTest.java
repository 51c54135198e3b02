package dev.fermata.internal.schedule.cron;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares with what trying every day, or every minute, gives. */
class CronAgreementTest {
    private static final Map<String, IntPredicate> DAYS = Map.of(
            "*", day -> true,
            "13", day -> day == 13,
            "31", day -> day == 31,
            "1-7", day -> day <= 7,
            "1-31", day -> true,
            "*/10", day -> day % 10 == 1,
            "1,15,29-30", day -> day == 1 || day == 15 || day == 29 || day == 30,
            "5-25/10", day -> day == 5 || day == 15 || day == 25);
    private static final Map<String, IntPredicate> MONTHS = Map.of(
            "*", month -> true,
            "*/5", month -> month % 5 == 1,
            "jan-Mar,DEC", month -> month <= 3 || month == 12);

    /** Sunday is 0. */
    private static final Map<String, IntPredicate> WEEKDAYS = Map.ofEntries(
            Map.entry("*", day -> true),
            Map.entry("0", day -> day == 0),
            Map.entry("7", day -> day == 0),
            Map.entry("1-5", day -> day >= 1 && day <= 5),
            Map.entry("0-4", day -> day <= 4),
            Map.entry("5-7", day -> day >= 5 || day == 0),
            Map.entry("0-7", day -> true),
            Map.entry("6,0", day -> day == 6 || day == 0),
            Map.entry("*/2", day -> day % 2 == 0),
            Map.entry("1-7/3", day -> day == 1 || day == 4 || day == 0),
            Map.entry("sun-THU", day -> day <= 4),
            Map.entry("FRI-SUN", day -> day >= 5 || day == 0));

    @Test
    void unixDaysMatchAsInVixieCron() {
        SoftAssertions all = new SoftAssertions();
        DAYS.forEach((days, day) -> MONTHS.forEach((months, month) -> WEEKDAYS.forEach((weekdays, weekday) -> {
            Predicate<LocalDate> byDay = date -> day.test(date.getDayOfMonth());
            Predicate<LocalDate> byWeekday =
                    date -> weekday.test(date.getDayOfWeek().getValue() % 7);
            boolean both = days.startsWith("*") || weekdays.startsWith("*");
            List<Instant> expected = LocalDate.of(2027, 1, 1)
                    .datesUntil(LocalDate.of(2028, 4, 1))
                    .filter(date -> month.test(date.getMonthValue()))
                    .filter(both ? byDay.and(byWeekday) : byDay.or(byWeekday))
                    .map(date -> date.atTime(9, 30).toInstant(UTC))
                    .toList();
            String expression = "30 9 " + days + " " + months + " " + weekdays;
            all.assertThatCode(() -> assertThat(between(
                                    Cron.parse(expression, UTC),
                                    Instant.parse("2027-01-01T00:00:00Z"),
                                    Instant.parse("2028-04-01T00:00:00Z")))
                            .withFailMessage("other days")
                            .isEqualTo(expected))
                    .as(expression)
                    .doesNotThrowAnyException();
        })));
        all.assertAll();
    }

    /** The year has a Saturday and a Sunday on the 1st, on the 15th and at the end of a month. */
    @ParameterizedTest
    @CsvSource({"1W, 1", "2W, 2", "15W, 15", "30W, 30", "31W, 31", "LW, 0"})
    void aNearestWeekdayStaysInItsMonthAndHasAllItsTimesFromWhereverItIsSought(String field, int dayOrLast) {
        Cron cron = Cron.parse("0 0 8,16 " + field + " * ?", UTC);
        List<Instant> expected = Stream.iterate(YearMonth.of(2027, 1), month -> month.plusMonths(1))
                .limit(15)
                .filter(month -> dayOrLast <= month.lengthOfMonth())
                .map(month -> nearestWeekday(dayOrLast == 0 ? month.atEndOfMonth() : month.atDay(dayOrLast)))
                .flatMap(day -> Stream.of(day.atTime(8, 0), day.atTime(16, 0)))
                .map(local -> local.toInstant(UTC))
                .toList();

        Stream.iterate(Instant.parse("2027-01-01T03:00:00Z"), from -> from.plus(Duration.ofHours(8)))
                .limit(3 * 365)
                .forEach(from -> assertThat(cron.after(from))
                        .as("after %s", from)
                        .isEqualTo(expected.stream().filter(from::isBefore).findFirst()));
    }

    /** These change at night, at midnight, by half an hour and by two hours. */
    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Antarctica/Troll"})
    void aroundEachClockChangeTheNextTimeIsTheSameFromWhereverItIsSought(String name) {
        ZoneId zone = ZoneId.of(name);
        ZoneOffsetTransition first = zone.getRules().nextTransition(Instant.parse("2023-01-01T00:00:00Z"));
        for (ZoneOffsetTransition change : List.of(first, zone.getRules().nextTransition(first.getInstant()))) {
            List<Instant> minutes = Stream.iterate(
                            change.getInstant().minus(Duration.ofDays(2)), at -> at.plusSeconds(60))
                    .limit(4 * 24 * 60)
                    .toList();
            List<Instant> quarters = minutes.stream()
                    .filter(at -> at.atZone(zone).getMinute() % 15 == 0)
                    .toList();
            List<Instant> nightly = minutes.stream()
                    .map(at -> LocalDateTime.ofInstant(at, UTC))
                    .filter(local -> List.of(0, 2, 23).contains(local.getHour()))
                    .filter(local -> local.getMinute() == 20 || local.getMinute() == 40)
                    .map(local -> local.atZone(zone).toInstant())
                    .sorted()
                    .toList();

            assertAgreesAround(change, Cron.parse("*/15 * * * *", zone), quarters);
            assertAgreesAround(change, Cron.parse("0 0/15 0-11,12-23 * * ?", zone), quarters);
            assertAgreesAround(change, Cron.parse("20,40 0,2,23 * * *", zone), nightly);
        }
    }

    private static void assertAgreesAround(ZoneOffsetTransition change, Cron cron, List<Instant> expected) {
        for (int minutes = -300; minutes <= 300; minutes += 5) {
            Instant from = change.getInstant().plus(Duration.ofMinutes(minutes));
            assertThat(cron.after(from))
                    .as("after %s, near %s", from, change)
                    .isEqualTo(expected.stream().filter(from::isBefore).findFirst());
        }
    }

    private static LocalDate nearestWeekday(LocalDate date) {
        return Stream.of(0, -1, 1, -2, 2)
                .map(date::plusDays)
                .filter(day -> day.getMonth() == date.getMonth())
                .filter(day -> day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0)
                .findFirst()
                .orElseThrow();
    }

    private static List<Instant> between(Cron cron, Instant from, Instant to) {
        return Stream.iterate(
                        cron.after(from).orElseThrow(),
                        to::isAfter,
                        at -> cron.after(at).orElseThrow())
                .toList();
    }
}
