package dev.fermata.internal.schedule.timetable;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.internal.text.Times;
import dev.fermata.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RecurrenceTest {
    private static final Instant NOON = Instant.parse("2027-03-26T12:00:00Z");

    @Test
    void anIntervalOfDaysKeepsItsLocalTimeAcrossAClockChange() {
        Timetable daily = Timetable.every(ofDays(1), ZoneId.of("Europe/Berlin"), Instant.parse("2030-01-01T01:30:00Z"));

        assertThat(daily.slotsAfter(NOON, 3))
                .map(Instant::toString)
                .containsExactly("2027-03-27T01:30:00Z", "2027-03-28T01:30:00Z", "2027-03-29T00:30:00Z");
    }

    @Test
    void anIntervalCountsFromAMondaysMidnightInItsZone() {
        assertThat(Timetable.every(ofHours(1), Times.zone("asia/kolkata")).slotsAfter(NOON, 2))
                .map(Instant::toString)
                .containsExactly("2027-03-26T12:30:00Z", "2027-03-26T13:30:00Z");
        assertThat(Timetable.every(ofDays(7), ZoneId.of("UTC")).slotsAfter(NOON, 1))
                .map(Instant::toString)
                .containsExactly("2027-03-29T00:00:00Z");
    }

    @Test
    void theLastSlotsOfYearsAreFoundWithoutVisitingThemAll() {
        Slots everySecondOfJanuary =
                Recurrence.ofCron("* * * * 1 ?", ZoneId.of("UTC")).slots();
        AtomicInteger calls = new AtomicInteger();
        Slots counted = time -> {
            calls.incrementAndGet();
            return everySecondOfJanuary.after(time);
        };

        assertThat(counted.lastWithin(Instant.EPOCH, NOON, 2))
                .map(Instant::toString)
                .containsExactly("2027-01-31T23:59:58Z", "2027-01-31T23:59:59Z");
        assertThat(calls).hasValueLessThan(200);
    }

    @Test
    void wrongValuesAreRefusedByName() {
        assertThatThrownBy(() -> Timetable.cron("@daily", Times.zone("Europe/Berln")))
                .hasMessage("There is no time zone \"Europe/Berln\". Did you mean \"Europe/Berlin\"?");
        assertThatThrownBy(() -> Times.zone("Berlin")).hasMessageEndingWith("Did you mean \"Europe/Berlin\"?");
        assertThatThrownBy(() -> Times.zone("new york")).hasMessageEndingWith("Did you mean \"America/New_York\"?");
        assertThatThrownBy(() -> Times.zone("PST")).hasMessageEndingWith("such as \"America/New_York\".");
        assertThatThrownBy(() -> Timetable.every(Duration.ofMillis(500), ZoneId.of("UTC")))
                .hasMessageContaining("whole seconds");
        assertThatThrownBy(() -> Timetable.cron("@daily", ZoneId.of("UTC")).slotsAfter(NOON, 1_001))
                .hasMessageContaining("between 1 and 1000");
    }
}
