package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.fermata.internal.text.Text;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sealed types without annotations. A value names its class under {@code @type}, and the name is only ever looked up
 * among the classes that the declared type permits.
 */
final class SealedTypes {
    static final String TAG = "@type";

    private SealedTypes() {}

    /** Whether its values carry the tag. */
    static boolean isTagged(BeanDescription bean) {
        return !bean.getClassAnnotations().has(JsonTypeInfo.class) && isOrExtendsSealed(bean.getBeanClass());
    }

    static boolean isSealed(Class<?> type) {
        return type.isSealed() && !type.isEnum() && !Classes.isJdk(type);
    }

    static String nameOf(Class<?> type) {
        JsonTypeName name = type.getAnnotation(JsonTypeName.class);
        return name == null || name.value().isEmpty() ? type.getSimpleName() : name.value();
    }

    /** The classes that its values can have. An abstract one among them is open to subclasses that nobody lists. */
    static List<Class<?>> permitted(Class<?> type) {
        if (!isSealed(type)) {
            return List.of(type);
        }
        return Stream.concat(
                        Stream.<Class<?>>of(type).filter(self -> !Modifier.isAbstract(self.getModifiers())),
                        Arrays.stream(type.getPermittedSubclasses()).flatMap(sub -> permitted(sub).stream()))
                .distinct()
                .toList();
    }

    private static boolean isOrExtendsSealed(@Nullable Class<?> type) {
        return type != null
                && (isSealed(type)
                        || isOrExtendsSealed(type.getSuperclass())
                        || Arrays.stream(type.getInterfaces()).anyMatch(SealedTypes::isOrExtendsSealed));
    }

    /** Reads a value whose declared type is sealed. */
    static final class Reader extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        private final JavaType declared;
        private final transient List<Class<?>> permitted;

        Reader(JsonDeserializer<?> standard, JavaType declared) {
            super(standard);
            this.declared = declared;
            this.permitted = permitted(declared.getRawClass());
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new Reader(standard, declared);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            TokenBuffer value = Buffers.ofValue(parser, context);
            if (value.firstToken() != JsonToken.START_OBJECT) {
                return readUntagged(value, context);
            }
            Set<String> fields = new HashSet<>();
            try (JsonParser scan = value.asParserOnFirstToken()) {
                for (String field = scan.nextFieldName(); field != null; field = scan.nextFieldName()) {
                    scan.nextToken();
                    if (field.equals(TAG)) {
                        return read(named(scan.getText()), value, context);
                    }
                    fields.add(field);
                    scan.skipChildren();
                }
            }
            return read(withFields(fields, context), value, context);
        }

        private Class<?> named(String tag) throws JsonMappingException {
            List<Class<?>> named =
                    permitted.stream().filter(type -> nameOf(type).equals(tag)).toList();
            return only(named).orElseThrow(() -> mismatch("has an unknown " + Text.quote(TAG)));
        }

        /** For what was stored before the type was sealed. */
        private Class<?> withFields(Set<String> fields, DeserializationContext context) throws JsonMappingException {
            List<Class<?>> fitting = permitted.stream()
                    .filter(type ->
                            context.getConfig().introspect(context.constructType(type)).findProperties().stream()
                                    .map(BeanPropertyDefinition::getName)
                                    .collect(Collectors.toSet())
                                    .equals(fields))
                    .toList();
            return only(fitting)
                    .or(() -> permitted.stream().filter(declared::hasRawClass).findFirst())
                    .orElseThrow(() -> mismatch("has no " + Text.quote(TAG)));
        }

        /** An enum, or a class with {@code @JsonValue}, has nowhere to put the tag. */
        private Object readUntagged(TokenBuffer value, DeserializationContext context) throws IOException {
            for (Class<?> type : permitted) {
                try {
                    if (type.isEnum()
                            || context.getConfig()
                                            .introspect(context.constructType(type))
                                            .findJsonValueAccessor()
                                    != null) {
                        return read(type, value, context);
                    }
                } catch (JsonMappingException anotherType) {
                    // The next may read it.
                }
            }
            throw mismatch("must be an object with a " + Text.quote(TAG));
        }

        private Object read(Class<?> type, TokenBuffer value, DeserializationContext context) throws IOException {
            try (JsonParser parser = value.asParserOnFirstToken()) {
                return declared.hasRawClass(type)
                        ? super.deserialize(parser, context)
                        : context.readValue(parser, context.constructSpecializedType(declared, type));
            }
        }

        private JsonMappingException mismatch(String problem) {
            List<String> names = permitted.stream().map(SealedTypes::nameOf).toList();
            return new TypeMismatchException(
                    problem + ". A " + declared.getRawClass().getSimpleName() + " is one of " + String.join(", ", names)
                            + ". A class that was renamed keeps its name with @JsonTypeName.");
        }

        private static Optional<Class<?>> only(List<Class<?>> types) {
            return types.size() == 1 ? Optional.of(types.get(0)) : Optional.empty();
        }
    }
}
