package dev.fermata.server.internal.web.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.event.Event;
import dev.fermata.internal.event.data.EventRecords;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimelineEntryTest {

    static Set<String> types() {
        return EventRecords.types();
    }

    /** A text that the catalogue lacks throws. Add a sentence to TimelineEntry, or a timeline.type entry. */
    @ParameterizedTest
    @MethodSource("types")
    void everyTypeOfEventHasAHeadlineAndLabelsForItsFields(String type) throws ReflectiveOperationException {
        TimelineEntry entry = TimelineEntry.of(EventSamples.of(type));

        assertThat(entry.headline().code()).startsWith("timeline.");
        assertThat(entry.headline().toString()).isNotBlank();
        assertThat(labels(entry)).noneMatch(String::isBlank);
    }

    @Test
    void aSentenceIsFollowedOnlyByWhatItLeavesOut() throws ReflectiveOperationException {
        TimelineEntry entry = TimelineEntry.of(EventSamples.of(Event.SUSPENSION_CREATED));

        assertThat(entry.headline()).hasToString("Escalated to bob, the group finance");
        assertThat(labels(entry)).containsExactly("Deadline");
    }

    @Test
    void anEventOfALaterReleaseIsShownByItsNames() {
        TimelineEntry entry =
                TimelineEntry.of(EventSamples.of("clock.paused", "{\"reason\": \"Away\", \"resumeAt\": 1}"));

        assertThat(entry.headline()).hasToString("Clock paused by mia");
        assertThat(entry.quote()).isEqualTo("Away");
        assertThat(labels(entry)).containsExactly("Resume at");
    }

    private static List<String> labels(TimelineEntry entry) {
        return entry.details().stream().map(detail -> detail.label().toString()).toList();
    }
}
