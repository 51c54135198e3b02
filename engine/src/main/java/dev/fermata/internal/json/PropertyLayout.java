package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.NameTransformer;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each name in a JSON object means to one class. */
final class PropertyLayout {
    /**
     * A field that the class expects.
     *
     * @param optional whether it is declared as an {@code Optional} or as nullable
     * @param omissible whether it may be absent although the class has not changed
     */
    record Property(
            int index,
            String name,
            JavaType type,
            @Nullable String defaultValue,
            boolean optional,
            boolean omissible,
            @Nullable Field field) {

        /** Whether a primitive field still has its implicit zero. */
        boolean isUnset(Object owner) {
            Object zero = Array.get(Array.newInstance(type.getRawClass(), 1), 0);
            return field == null
                    || !field.getDeclaringClass().isInstance(owner)
                    || !field.trySetAccessible()
                    || zero.equals(Structure.get(field, owner));
        }
    }

    final Class<?> type;
    final List<Property> properties = new ArrayList<>();

    /** By name and by alias. */
    final Map<String, Property> byName = new HashMap<>();

    /** Names that only a setter takes, and turns into other fields. */
    final Set<String> converted = new HashSet<>();

    /** Names that are not fields, and that Jackson handles itself. */
    final Set<String> ignored = new HashSet<>();

    /** Getters without a field, whose results 0.1.0 stored and {@code Json.of} shows. */
    final Map<String, AnnotatedMember> computed = new HashMap<>();

    final boolean takesAnyName;
    final boolean expectsOtherNames;
    final @Nullable String tag;

    private final DeserializationConfig config;
    private final AnnotationIntrospector annotations;

    PropertyLayout(DeserializationConfig config, BeanDescription bean) {
        this.config = config;
        this.annotations = config.getAnnotationIntrospector();
        this.type = bean.getBeanClass();
        this.takesAnyName = bean.findAnySetterAccessor() != null;
        this.expectsOtherNames = ignorals(bean).getIgnoreUnknown();
        this.tag = SealedTypes.isTagged(bean) ? SealedTypes.nameOf(type) : null;
        add(bean, NameTransformer.NOP);
        ignored.removeAll(byName.keySet());
    }

    private void add(BeanDescription bean, NameTransformer names) {
        Map<String, BeanPropertyDefinition> shown = new HashMap<>();
        BeanDescription byGetters = Mappers.GETTERS.getSerializationConfig().introspect(bean.getType());
        byGetters.findProperties().forEach(property -> shown.put(property.getName(), property));
        boolean isBuilder = shown.isEmpty() && !bean.findProperties().isEmpty() && isBuilder(bean);
        for (BeanPropertyDefinition property : bean.findProperties()) {
            AnnotatedMember member = property.getMutator();
            if (member == null) {
                continue;
            }
            BeanPropertyDefinition getter = shown.remove(property.getName());
            String name = names.transform(property.getName());
            NameTransformer unwrapped = annotations.findUnwrappingNameTransformer(member);
            ignoreTypeId(member.getAnnotation(JsonTypeInfo.class));
            if (unwrapped != null) {
                add(config.introspect(property.getPrimaryType()), NameTransformer.chainedTransformer(names, unwrapped));
            } else if (isBuilder || property.hasConstructorParameter() || property.couldSerialize()) {
                boolean omissible = getter == null
                        ? !isBuilder && !property.hasConstructorParameter()
                        : omitsDefaults(getter, byGetters);
                addProperty(name, property, member, omissible);
            } else {
                converted.add(name);
            }
        }
        shown.forEach((name, getter) -> {
            if (getter.isExplicitlyIncluded()) {
                ignored.add(names.transform(name));
            } else if (getter.getAccessor() != null) {
                computed.put(names.transform(name), getter.getAccessor());
            }
        });
        ignored.addAll(bean.getIgnoredPropertyNames());
        ignored.addAll(ignorals(bean).getIgnored());
        ignoreTypeId(bean.getClassAnnotations().get(JsonTypeInfo.class));
        if (bean.getObjectIdInfo() != null) {
            ignored.add(bean.getObjectIdInfo().getPropertyName().getSimpleName());
        }
    }

    private void addProperty(String name, BeanPropertyDefinition source, AnnotatedMember member, boolean omissible) {
        AnnotatedField annotatedField = source.getField();
        Field field = annotatedField != null
                ? annotatedField.getAnnotated()
                : Classes.fields(type).stream()
                        .filter(candidate -> candidate.getName().equals(source.getInternalName()))
                        .findFirst()
                        .orElse(null);
        boolean optional = source.getPrimaryType().isReferenceType()
                || source.getRawPrimaryType().getName().startsWith(Optional.class.getName())
                || (field != null
                        && (Classes.hasAnnotationNamed(field, "Nullable")
                                || Classes.hasAnnotationNamed(field.getAnnotatedType(), "Nullable")));
        Property property = new Property(
                properties.size(),
                name,
                source.getPrimaryType(),
                annotations.findPropertyDefaultValue(member),
                optional,
                omissible,
                field);
        properties.add(property);
        byName.put(name, property);
        List<PropertyName> aliases = annotations.findPropertyAliases(member);
        if (aliases != null) {
            aliases.forEach(alias -> byName.putIfAbsent(alias.getSimpleName(), property));
        }
    }

    private static boolean isBuilder(BeanDescription bean) {
        return bean.findPOJOBuilderConfig() != null || bean.findMethod("build", null) != null;
    }

    private static boolean omitsDefaults(BeanPropertyDefinition property, BeanDescription owner) {
        return owner.findPropertyInclusion(JsonInclude.Value.empty())
                        .withOverrides(property.findInclusion())
                        .getValueInclusion()
                == JsonInclude.Include.NON_DEFAULT;
    }

    private void ignoreTypeId(@Nullable JsonTypeInfo info) {
        if (info != null) {
            ignored.add(info.property().isEmpty() ? info.use().getDefaultPropertyName() : info.property());
        }
    }

    private JsonIgnoreProperties.Value ignorals(BeanDescription bean) {
        JsonIgnoreProperties.Value value = config.getDefaultPropertyIgnorals(bean.getBeanClass(), bean.getClassInfo());
        return value == null ? JsonIgnoreProperties.Value.empty() : value;
    }
}
