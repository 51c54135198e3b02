package dev.fermata.suspension;

import static java.time.DayOfWeek.SUNDAY;
import static java.time.LocalTime.MIDNIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.InvalidInputException;
import dev.fermata.json.Json;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In 2027 Berlin's clocks go forward on Sunday 28 March and back on Sunday 31 October. 1 March is a Monday. */
class WorkingCalendarTest {
    private static final WorkingCalendar BERLIN = WorkingCalendar.in(ZoneId.of("Europe/Berlin"));
    private static final WorkingCalendar ALWAYS =
            BERLIN.withWeek(DayOfWeek.values()).withHours(MIDNIGHT, MIDNIGHT);

    @ParameterizedTest
    @CsvSource({
        "2027-03-01T23:00+01:00, 2027-03-02T23:00+01:00, 2027-03-02T03:00+01:00",
        "2027-03-02T03:00+01:00, 2027-03-03T03:00+01:00, 2027-03-02T23:00+01:00",
        "2027-03-01T03:00+01:00, 2027-03-02T06:00+01:00, 2027-03-02T02:00+01:00",
        "2027-03-06T03:00+01:00, 2027-03-09T03:00+01:00, 2027-03-08T23:00+01:00"
    })
    void aNightShiftBelongsToTheDayOnWhichItBegins(OffsetDateTime begin, OffsetDateTime day, OffsetDateTime fourHours) {
        WorkingCalendar nights = BERLIN.withHours(LocalTime.of(22, 0), LocalTime.of(6, 0));

        assertThat(nights.days(1).from(begin.toInstant())).isEqualTo(day.toInstant());
        assertThat(nights.hours(4).from(begin.toInstant())).isEqualTo(fourHours.toInstant());
        assertThat(nights.timeBetween(begin.toInstant(), fourHours.toInstant())).isEqualTo(Duration.ofHours(4));
    }

    @ParameterizedTest
    @CsvSource({
        "2027-03-01T10:30+01:00, 1, 2027-03-02T10:30+01:00",
        "2027-03-01T09:00+01:00, 1, 2027-03-02T09:00+01:00",
        "2027-03-01T08:59+01:00, 1, 2027-03-01T17:00+01:00",
        "2027-03-01T17:00+01:00, 1, 2027-03-02T17:00+01:00",
        "2027-03-05T16:00+01:00, 3, 2027-03-10T16:00+01:00",
        "2027-03-06T12:00+01:00, 1, 2027-03-08T17:00+01:00",
        "2027-03-26T10:00+01:00, 1, 2027-03-29T10:00+02:00",
        "2027-10-29T10:00+02:00, 1, 2027-11-01T10:00+01:00"
    })
    void workingDaysEndAtTheSameTimeOnTheClock(OffsetDateTime begin, int days, OffsetDateTime end) {
        assertThat(BERLIN.days(days).from(begin.toInstant())).isEqualTo(end.toInstant());
    }

    @ParameterizedTest
    @CsvSource({
        "2027-03-01T10:30+01:00, 2, 2027-03-01T12:30+01:00",
        "2027-03-01T15:00+01:00, 2, 2027-03-01T17:00+01:00",
        "2027-03-01T16:00+01:00, 2, 2027-03-02T10:00+01:00",
        "2027-03-06T12:00+01:00, 8, 2027-03-08T17:00+01:00",
        "2027-03-26T16:00+01:00, 2, 2027-03-29T10:00+02:00"
    })
    void workingHoursRunOnlyWhileItIsOpen(OffsetDateTime begin, int hours, OffsetDateTime end) {
        assertThat(BERLIN.hours(hours).from(begin.toInstant())).isEqualTo(end.toInstant());
    }

    @Test
    void holidaysAddUpAndDoNotCount() {
        WorkingCalendar easter = BERLIN.withHolidays(LocalDate.of(2027, 3, 26)).withHolidays(LocalDate.of(2027, 3, 29));

        assertThat(easter.days(1).from(at("2027-03-25T11:00+01:00"))).isEqualTo(at("2027-03-30T11:00+02:00"));
        assertThat(easter.hours(1).from(at("2027-03-26T11:00+01:00"))).isEqualTo(at("2027-03-30T10:00+02:00"));
    }

    @Test
    void aSkippedTimeEndsAtTheJumpAndARepeatedOneTheSecondTime() {
        assertThat(ALWAYS.days(1).from(at("2027-03-27T02:30+01:00"))).isEqualTo(at("2027-03-28T03:00+02:00"));
        assertThat(ALWAYS.days(1).from(at("2027-10-30T02:30+02:00"))).isEqualTo(at("2027-10-31T02:30+01:00"));
    }

    @Test
    void aSkippedHourDoesNotCountAndARepeatedOneCountsTwice() {
        Expiry three = ALWAYS.withHours(LocalTime.of(1, 0), LocalTime.of(4, 0)).hours(3);

        assertThat(three.from(at("2027-03-28T00:00+01:00"))).isEqualTo(at("2027-03-29T02:00+02:00"));
        assertThat(three.from(at("2027-10-31T00:00+02:00"))).isEqualTo(at("2027-10-31T03:00+01:00"));
    }

    @Test
    void theLongestWaitTakesAHundredYearsOnAnyCalendar() {
        Instant begin = at("2027-03-01T10:00+01:00");
        WorkingCalendar minuteAWeek = BERLIN.withWeek(SUNDAY).withHours(LocalTime.of(9, 0), LocalTime.of(9, 1));

        assertThat(ALWAYS.time(Duration.ofDays(36_525)).from(begin)).isEqualTo(begin.plus(Duration.ofDays(36_525)));
        assertThat(BERLIN.days(26_090).from(begin)).isEqualTo(at("2127-03-03T10:00+01:00"));
        assertThat(minuteAWeek.time(Duration.ofMinutes(5_218)).from(begin)).isEqualTo(at("2127-03-02T09:01+01:00"));
        assertRefused(() -> BERLIN.days(26_091), "between 1 and 26090");
        assertRefused(() -> minuteAWeek.hours(87), "100 years on this calendar");
    }

    @Test
    void whatCannotBeCountedIsRefused() {
        LocalDate first = LocalDate.of(2027, 1, 1);

        assertRefused(() -> BERLIN.withWeek(), "at least one working day");

        assertRefused(() -> BERLIN.withHours(LocalTime.NOON, LocalTime.NOON), "must differ");
        assertRefused(() -> BERLIN.withHours(MIDNIGHT, LocalTime.MAX), "give 00:00");
        assertRefused(
                () -> BERLIN.withHolidays(
                        first.datesUntil(first.plusDays(1_001)).toList()),
                "the limit is 1000");
        assertRefused(() -> BERLIN.days(0), "between 1 and");
        assertRefused(() -> BERLIN.hours(0), "must be positive");
    }

    @Test
    void everyKindOfExpiryIsStoredWithoutNullsAndComesBackEqual() {
        Expiry days = BERLIN.withHolidays(LocalDate.of(2027, 1, 1)).days(3);
        List<Expiry> kinds = List.of(
                Expiry.after(Duration.ofHours(4)), Expiry.at(Instant.EPOCH), BERLIN.hours(4), ALWAYS.hours(4), days);

        assertThat(kinds).doesNotHaveDuplicates().allSatisfy(expiry -> {
            assertThat(Json.of(expiry).toString()).doesNotContain("null");
            assertThat(Json.of(expiry).as(Expiry.class)).isEqualTo(expiry).hasSameHashCodeAs(expiry);
        });
        assertThat(Json.of(days)).isEqualTo(Json.parse("""
                {"days": 3, "calendar": {"zone": "Europe/Berlin", "week": "12345",
                 "opens": "09:00:00", "closes": "17:00:00", "holidays": [20819]}}"""));
        assertThat(Json.parse("{\"after\":\"PT4H\",\"at\":null}").as(Expiry.class))
                .isEqualTo(kinds.get(0));
    }

    @Test
    void jsonCannotMakeAnExpiryThatJavaWouldRefuse() {
        String stored = Json.of(BERLIN.days(3)).toString();

        assertRefused(() -> Json.parse(stored.replace("12345", "")).as(Expiry.class), "at least one working day");
        assertRefused(() -> Json.parse(stored.replace(":3,", ":999999999,")).as(Expiry.class), "between 1 and");
        assertRefused(() -> Json.parse("{\"days\":3}").as(Expiry.class), "exactly one of");
    }

    private static void assertRefused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(InvalidInputException.class).hasMessageContaining(reason);
    }

    private static Instant at(String time) {
        return OffsetDateTime.parse(time).toInstant();
    }
}
