package dev.fermata.server.internal.web.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.event.Event;
import dev.fermata.execution.Failure;
import dev.fermata.execution.Progress;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.event.data.EventData;
import dev.fermata.internal.event.data.EventRecords;
import dev.fermata.json.Json;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimelineEntryTest {
    private static final Map<Class<?>, Object> SAMPLES = Map.of(
            int.class,
            1,
            boolean.class,
            true,
            String.class,
            "text",
            List.class,
            List.of("bob"),
            Instant.class,
            Instant.EPOCH,
            Duration.class,
            Duration.ofSeconds(1),
            UUID.class,
            new UUID(0, 1),
            Assignees.class,
            Assignees.of(List.of("bob"), List.of("finance")),
            Failure.class,
            Failure.of("broken", "It broke."),
            Progress.class,
            Progress.of(1, 1, 1, 1, 1, 1, 1));

    static Set<String> types() {
        return EventRecords.types();
    }

    /** A text that the catalogue lacks throws. Add a sentence to TimelineEntry, or a timeline.type entry. */
    @ParameterizedTest
    @MethodSource("types")
    void everyTypeOfEventHasAHeadlineAndLabelsForItsFields(String type) throws ReflectiveOperationException {
        TimelineEntry entry = TimelineEntry.of(event(type, sampleOf(type).json()));

        assertThat(entry.headline().code()).startsWith("timeline.");
        assertThat(entry.headline().toString()).isNotBlank();
        assertThat(labels(entry)).noneMatch(String::isBlank);
    }

    @Test
    void aSentenceIsFollowedOnlyByWhatItLeavesOut() throws ReflectiveOperationException {
        TimelineEntry entry = TimelineEntry.of(event(
                Event.SUSPENSION_CREATED, sampleOf(Event.SUSPENSION_CREATED).json()));

        assertThat(entry.headline()).hasToString("Escalated to bob, the group finance");
        assertThat(labels(entry)).containsExactly("Deadline");
    }

    @Test
    void anEventOfALaterReleaseIsShownByItsNames() {
        TimelineEntry entry = TimelineEntry.of(event("clock.paused", "{\"reason\": \"Away\", \"resumeAt\": 1}"));

        assertThat(entry.headline()).hasToString("Clock paused by mia");
        assertThat(entry.quote()).isEqualTo("Away");
        assertThat(labels(entry)).containsExactly("Resume at");
    }

    private static List<String> labels(TimelineEntry entry) {
        return entry.details().stream().map(detail -> detail.label().toString()).toList();
    }

    private static EventData sampleOf(String type) throws ReflectiveOperationException {
        Class<? extends EventData> record = EventRecords.recordOf(type).orElseThrow();
        Class<?>[] types = Stream.of(record.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return record.getConstructor(types)
                .newInstance(Stream.of(types)
                        .map(part -> part.isEnum() ? part.getEnumConstants()[0] : SAMPLES.get(part))
                        .toArray());
    }

    private static Event event(String type, String data) {
        Map<String, Object> answers = Map.of("type", type, "data", Json.parse(data), "actor", Optional.of("mia"));
        return (Event) Proxy.newProxyInstance(
                Event.class.getClassLoader(),
                new Class<?>[] {Event.class},
                (proxy, method, arguments) -> answers.get(method.getName()));
    }
}
