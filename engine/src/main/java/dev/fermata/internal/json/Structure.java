package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Caches the fields of each class, for comparing and traversing its objects. */
final class Structure extends ClassValue<Structure.Parts> {
    /**
     * One class.
     *
     * @param fields without those that the user has excluded from JSON
     * @param opaque whether its objects are compared as a whole
     */
    record Parts(List<Field> fields, boolean opaque, boolean hasEquals) {}

    private final JsonMapper mapper;

    Structure(JsonMapper mapper) {
        this.mapper = mapper;
    }

    static @Nullable Object get(Field field, @Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected Parts computeValue(Class<?> type) {
        boolean hasEquals = Stream.of(type.getMethods())
                .anyMatch(method -> method.getName().equals("equals") && method.getDeclaringClass() != Object.class);
        boolean isContainer = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        boolean opaque = isContainer
                ? !extendsJdkImplementation(type)
                : Classes.isJdk(type) || type.isHidden() || (hasEquals && !isWrittenByFields(type));
        List<Field> fields = opaque ? List.of() : included(type);
        return fields.stream().allMatch(Field::trySetAccessible)
                ? new Parts(fields, opaque, hasEquals)
                : new Parts(List.of(), true, hasEquals);
    }

    /** A subclass of {@code ArrayList} may add data, whereas the fields of a library's own list are its members. */
    private static boolean extendsJdkImplementation(Class<?> type) {
        return Classes.hierarchy(type)
                .map(Class::getSuperclass)
                .anyMatch(parent ->
                        Classes.isJdk(parent) && parent != Object.class && !Modifier.isAbstract(parent.getModifiers()));
    }

    /** A class with a serializer of its own may well have caches, which its equals ignores. */
    private boolean isWrittenByFields(Class<?> type) {
        try {
            return mapper.getSerializerProviderInstance().findValueSerializer(type) instanceof BeanSerializerBase;
        } catch (JsonMappingException e) {
            return false;
        }
    }

    private List<Field> included(Class<?> type) {
        SerializationConfig config = mapper.getSerializationConfig();
        BeanDescription bean = mapper.getDeserializationConfig().introspect(config.constructType(type));
        bean.findProperties();
        Set<String> ignored = new HashSet<>(bean.getIgnoredPropertyNames());
        JsonIgnoreProperties.Value listed = config.getDefaultPropertyIgnorals(type, bean.getClassInfo());
        if (listed != null) {
            ignored.addAll(listed.getIgnored());
        }
        // A field that is written but never read, such as a read-only one, must still come back.
        config.introspect(bean.getType()).findProperties().stream()
                .filter(property -> listed == null || !listed.getIgnored().contains(property.getName()))
                .forEach(property -> ignored.remove(property.getName()));
        return Classes.fields(type).stream()
                .filter(field -> !ignored.contains(
                        PlainClass.of(type).map(plain -> plain.nameOf(field)).orElse(field.getName())))
                .filter(field -> !field.isAnnotationPresent(JsonIgnore.class)
                        && !field.getType().isAnnotationPresent(JsonIgnoreType.class))
                .toList();
    }
}
