package dev.fermata.internal.json;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class that is not a record and has no Jackson creator. Its value is its fields, public or not. */
final class PlainClass {
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu}+)(.*)");

    private static final List<Class<? extends Annotation>> CUSTOM_MAPPING =
            List.of(JsonCreator.class, JsonValue.class, JsonAutoDetect.class, JsonAnyGetter.class, JsonAnySetter.class);

    private static final ClassValue<Optional<PlainClass>> ALL = new ClassValue<>() {
        @Override
        protected Optional<PlainClass> computeValue(Class<?> type) {
            return isPlain(type) ? Optional.of(new PlainClass(type)) : Optional.empty();
        }
    };

    private final List<Field> fields;
    private final Map<String, String> getterNames = new HashMap<>();
    private @Nullable Constructor<?> constructor;
    private List<Field> parameters = List.of();

    private PlainClass(Class<?> type) {
        fields = Classes.fields(type);
        Classes.hierarchy(type).forEach(this::nameFieldsAfterGetters);
        List<Constructor<?>> constructors = Arrays.stream(type.getDeclaredConstructors())
                .filter(candidate -> !candidate.isSynthetic())
                .sorted(comparingInt(Constructor::getParameterCount))
                .toList();
        if (!constructors.isEmpty() && constructors.get(0).getParameterCount() > 0 && !Classes.isInner(type)) {
            ClassFile file = ClassFile.of(type);
            constructors.forEach(candidate -> useIfAllParametersAreFields(candidate, file));
        }
    }

    static Optional<PlainClass> of(Class<?> type) {
        return ALL.get(type);
    }

    /** The constructor to call, unless it has one without parameters. */
    @Nullable
    Constructor<?> constructor() {
        return constructor;
    }

    List<String> parameterNames() {
        return parameters.stream().map(this::nameOf).toList();
    }

    /** A field's name in JSON: its own, unless its getter gives it another, as {@code getName} does for mName. */
    String nameOf(Field field) {
        return getterNames.getOrDefault(field.getName(), field.getName());
    }

    /** Whether a getter must be stored, because no field of its name and type can be stored instead. */
    static boolean isStoredByGetter(Method getter) {
        String name = propertyOf(getter);
        Class<?> owner = getter.getDeclaringClass();
        boolean hasSetter = Arrays.stream(owner.getDeclaredMethods())
                .anyMatch(method -> method.getName().equalsIgnoreCase("set" + name)
                        && List.of(method.getParameterTypes()).equals(List.of(getter.getReturnType())));
        return hasSetter
                && Arrays.stream(owner.getDeclaredFields())
                        .filter(field -> field.getName().equals(name))
                        .anyMatch(field -> Modifier.isTransient(field.getModifiers())
                                || field.getType() != getter.getReturnType());
    }

    private static boolean isPlain(Class<?> type) {
        if (Classes.isJdk(type) || type.isRecord() || type.isInterface() || Enum.class.isAssignableFrom(type)) {
            return false;
        }
        JsonDeserialize made = type.getAnnotation(JsonDeserialize.class);
        return (made == null || made.builder() == Void.class)
                && Classes.hierarchy(type)
                        .flatMap(PlainClass::withMembers)
                        .noneMatch(element -> CUSTOM_MAPPING.stream().anyMatch(element::isAnnotationPresent));
    }

    private static Stream<AnnotatedElement> withMembers(Class<?> type) {
        return Stream.<AnnotatedElement[]>of(
                        new Class<?>[] {type},
                        type.getDeclaredConstructors(),
                        type.getDeclaredMethods(),
                        type.getDeclaredFields())
                .flatMap(Arrays::stream);
    }

    /** Kotlin's fields already have the names of its properties, which is what its Jackson module goes by. */
    private void nameFieldsAfterGetters(Class<?> owner) {
        if (Classes.hasAnnotationNamed(owner, "Metadata")) {
            return;
        }
        List<Method> getters = Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> propertyOf(method) != null)
                .sorted(comparing(Method::getName))
                .toList();
        List<String> names = getters.stream().map(PlainClass::propertyOf).toList();
        List<Method> withoutField = getters.stream()
                .filter(getter -> field(propertyOf(getter)).isEmpty())
                .toList();
        ClassFile file = withoutField.isEmpty() ? null : ClassFile.of(owner);
        for (int i = 0; file != null && i < withoutField.size(); i++) {
            Method getter = withoutField.get(i);
            file.fieldReturned(getter)
                    .flatMap(this::field)
                    .filter(field -> getter.getReturnType().isAssignableFrom(field.getType()))
                    .filter(field -> !names.contains(field.getName()) && !Modifier.isPublic(field.getModifiers()))
                    .ifPresent(field -> getterNames.putIfAbsent(field.getName(), propertyOf(getter)));
        }
    }

    /** The name that Jackson gives a public getter, or null for any other method. */
    private static @Nullable String propertyOf(Method method) {
        Matcher name = GETTER.matcher(method.getName());
        boolean isGetter = Modifier.isPublic(method.getModifiers())
                && !Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 0
                && name.matches();
        return isGetter ? name.group(1).toLowerCase(Locale.ROOT) + name.group(2) : null;
    }

    private void useIfAllParametersAreFields(Constructor<?> candidate, ClassFile file) {
        List<Field> matched = new ArrayList<>();
        for (int i = 0; i < candidate.getParameterCount(); i++) {
            Optional<Field> field = fieldOfParameter(candidate, i, file);
            if (field.isEmpty() || matched.contains(field.get())) {
                return;
            }
            matched.add(field.get());
        }
        constructor = candidate;
        parameters = matched;
    }

    private Optional<Field> fieldOfParameter(Constructor<?> candidate, int index, ClassFile file) {
        Parameter parameter = candidate.getParameters()[index];
        Optional<String> name =
                parameter.isNamePresent() ? Optional.of(parameter.getName()) : file.parameterName(candidate, index);
        List<Field> fitting = fields.stream()
                .filter(field -> field.getType().isAssignableFrom(parameter.getType())
                        || parameter.getType().isAssignableFrom(field.getType()))
                .toList();
        Optional<Field> found = name.flatMap(this::field)
                .or(() -> file.fieldAssigned(candidate, index).flatMap(this::field))
                .filter(fitting::contains);
        return found.isEmpty() && name.isEmpty() && fitting.size() == 1 ? Optional.of(fitting.get(0)) : found;
    }

    private Optional<Field> field(@Nullable String name) {
        return fields.stream().filter(field -> field.getName().equals(name)).findFirst();
    }
}
