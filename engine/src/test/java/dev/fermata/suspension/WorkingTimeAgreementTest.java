package dev.fermata.suspension;

import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Compares with what looking at the clock every minute gives, on odd calendars around changes of the clocks. */
class WorkingTimeAgreementTest {
    /** Changes at two, at midnight, by half an hour, by two hours, and never. */
    private static final List<String> ZONES = List.of(
            "Europe/Berlin",
            "America/New_York",
            "America/Havana",
            "America/Santiago",
            "Australia/Lord_Howe",
            "Antarctica/Troll",
            "Asia/Kathmandu");

    private static final int DAY = 24 * 60;

    /** Opening hours are minutes since midnight. A night shift closes after more than a day of them. */
    record Office(ZoneId zone, Set<DayOfWeek> week, int opens, int closes, Set<LocalDate> holidays, Instant begin) {
        WorkingCalendar calendar() {
            return WorkingCalendar.in(zone)
                    .withWeek(week)
                    .withHours(LocalTime.MIDNIGHT.plusMinutes(opens), LocalTime.MIDNIGHT.plusMinutes(closes))
                    .withHolidays(holidays);
        }

        LocalDateTime clock(Instant time) {
            return LocalDateTime.ofInstant(time, zone);
        }

        boolean worksOn(LocalDate day) {
            return week.contains(day.getDayOfWeek()) && !holidays.contains(day);
        }

        /** Counts from midnight of the day on which the latest shift began, or would have. */
        int minuteOfShift(Instant time) {
            return clock(time).minusMinutes(opens).toLocalTime().toSecondOfDay() / 60 + opens;
        }

        boolean isOpen(Instant time) {
            return worksOn(clock(time).minusMinutes(opens).toLocalDate()) && minuteOfShift(time) < closes;
        }
    }

    @Property(seed = "20270328", tries = 1_500)
    void workingTimeIsTheMinutesThatAreOpen(
            @ForAll("offices") Office office, @ForAll @IntRange(min = 1, max = 300) int percentOfADay) {
        int minutes = Math.max(1, (office.closes() - office.opens()) * percentOfADay / 100);
        Instant end = office.begin();
        for (int counted = 0; counted < minutes; end = end.plus(1, MINUTES)) {
            counted += office.isOpen(end) ? 1 : 0;
        }

        assertThat(office.calendar().time(Duration.ofMinutes(minutes)).from(office.begin()))
                .isEqualTo(end);
    }

    @Property(seed = "20271031", tries = 1_500)
    void workingDaysEndWhenTheClockLastReachesTheirTime(
            @ForAll("offices") Office office, @ForAll @IntRange(min = 1, max = 3) int days) {
        LocalDateTime now = office.clock(office.begin());
        int minute = office.isOpen(office.begin()) ? office.minuteOfShift(office.begin()) : office.closes();
        LocalDateTime target = now.toLocalDate()
                .datesUntil(now.toLocalDate().plusYears(1))
                .filter(office::worksOn)
                .filter(day -> day.atStartOfDay().plusMinutes(office.opens()).isAfter(now))
                .map(day -> day.atStartOfDay().plusMinutes(minute))
                .toList()
                .get(days - 1);
        Instant end = office.begin();
        for (Instant time = end; office.clock(time).isBefore(target.plusHours(3)); time = time.plus(1, MINUTES)) {
            end = office.clock(time).isBefore(target) ? time.plus(1, MINUTES) : end;
        }

        assertThat(office.calendar().days(days).from(office.begin()))
                .isEqualTo(end)
                .isAfter(office.begin());
    }

    @Provide
    Arbitrary<Office> offices() {
        return Arbitraries.randomValue(WorkingTimeAgreementTest::office);
    }

    private static Office office(Random random) {
        ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        Instant around = Instant.parse("2024-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(700)));
        ZoneOffsetTransition change = zone.getRules().nextTransition(around);
        int lead = random.nextBoolean() ? random.nextInt(-8, 16) * 15 : random.nextInt(3 * DAY);
        Instant begin = (change == null ? around : change.getInstant()).minus(lead, MINUTES);

        Set<DayOfWeek> week = EnumSet.allOf(DayOfWeek.class);
        Set<LocalDate> holidays = new HashSet<>();
        for (int i = random.nextInt(5); i > 0; i--) {
            week.remove(DayOfWeek.of(random.nextInt(1, 8)));
            holidays.add(LocalDate.ofInstant(begin, zone).plusDays(random.nextInt(10)));
        }
        // Mostly in the small hours or up to midnight, so that opening and closing fall into gaps and overlaps.
        int opens = random.nextInt(random.nextInt(4) == 0 ? 96 : 14) * 15;
        int closes = random.nextInt(3) == 0 ? DAY : Math.min(DAY, opens + random.nextInt(1, 12) * 15);
        if (random.nextInt(3) == 0) {
            opens = random.nextInt(64, 96) * 15;
            closes = DAY + random.nextInt(1, 20) * 15;
        }
        return new Office(zone, week, opens, closes, holidays, begin);
    }
}
