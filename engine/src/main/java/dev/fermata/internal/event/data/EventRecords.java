package dev.fermata.internal.event.data;

import static com.google.common.collect.ImmutableBiMap.toImmutableBiMap;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Maps;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Looks up the records of {@link EventData} and their marks. */
public final class EventRecords {
    private static final ImmutableBiMap<String, Class<? extends EventData>> BY_TYPE = Stream.of(
                    EventData.class.getPermittedSubclasses())
            .collect(toImmutableBiMap(
                    record -> record.getAnnotation(EventType.class).value(),
                    record -> record.asSubclass(EventData.class)));
    private static final Map<String, Set<String>> FIELDS = Map.copyOf(Maps.transformValues(
            BY_TYPE,
            record -> Stream.of(record.getRecordComponents())
                    .map(RecordComponent::getName)
                    .collect(toUnmodifiableSet())));

    private static final Set<Class<?>> TEXTLESS = Set.of(Instant.class, Duration.class, UUID.class);

    private EventRecords() {}

    /** The names of all event types. */
    public static Set<String> types() {
        return BY_TYPE.keySet();
    }

    /** Empty for a type of a later release. */
    public static Optional<Class<? extends EventData>> recordOf(String type) {
        return Optional.ofNullable(BY_TYPE.get(type));
    }

    /** The fields that an event of this type can have. */
    public static Set<String> fieldsOf(String type) {
        return FIELDS.getOrDefault(type, Set.of());
    }

    /** Whether the component is marked as impersonal, or is unmarked and of a type that cannot hold text. */
    public static boolean isImpersonal(RecordComponent component) {
        Class<?> type = component.getType();
        return !component.isAnnotationPresent(Personal.class)
                && (component.isAnnotationPresent(Impersonal.class)
                        || type.isPrimitive()
                        || type.isEnum()
                        || TEXTLESS.contains(type));
    }

    static String typeOf(EventData data) {
        return requireNonNull(BY_TYPE.inverse().get(data.getClass()));
    }
}
