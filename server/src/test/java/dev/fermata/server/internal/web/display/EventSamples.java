package dev.fermata.server.internal.web.display;

import com.google.common.collect.Iterables;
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
import java.util.UUID;
import java.util.stream.Stream;

/** Events with only a type, data and an actor. */
public final class EventSamples {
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

    private EventSamples() {}

    /** Every field is set, and an enum has its last constant. */
    public static Event of(String type) throws ReflectiveOperationException {
        Class<? extends EventData> record = EventRecords.recordOf(type).orElseThrow();
        Class<?>[] types = Stream.of(record.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        EventData data = record.getConstructor(types)
                .newInstance(Stream.of(types)
                        .map(part ->
                                part.isEnum() ? Iterables.getLast(List.of(part.getEnumConstants())) : SAMPLES.get(part))
                        .toArray());
        return of(type, data.json());
    }

    static Event of(String type, String data) {
        Map<String, Object> answers = Map.of("type", type, "data", Json.parse(data), "actor", Optional.of("mia"));
        return (Event) Proxy.newProxyInstance(
                Event.class.getClassLoader(),
                new Class<?>[] {Event.class},
                (proxy, method, arguments) -> answers.get(method.getName()));
    }
}
