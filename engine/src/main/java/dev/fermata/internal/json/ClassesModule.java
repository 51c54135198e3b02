package dev.fermata.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.VirtualAnnotatedMember;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.VirtualBeanPropertyWriter;
import com.fasterxml.jackson.databind.util.NameTransformer;
import com.fasterxml.jackson.databind.util.SimpleBeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hooks the handling of users' classes into Jackson. */
final class ClassesModule extends SimpleModule {
    private static final long serialVersionUID = 1L;

    /** With {@code stored}, it also checks fields while it reads, and writes back those that a class did not know. */
    ClassesModule(boolean stored) {
        addAbstractTypeMapping(Set.class, LinkedHashSet.class);
        setSerializerModifier(new SerializerModifier(stored));
        setDeserializerModifier(new DeserializerModifier(stored));
    }

    /** Jackson's own deserializer, inside any that wrap it. */
    static JsonDeserializer<?> innermost(JsonDeserializer<?> deserializer) {
        return deserializer.getDelegatee() == null ? deserializer : innermost(deserializer.getDelegatee());
    }

    private static final class SerializerModifier extends BeanSerializerModifier {
        private static final long serialVersionUID = 1L;

        private final boolean stored;

        SerializerModifier(boolean stored) {
            this.stored = stored;
        }

        @Override
        public List<BeanPropertyWriter> orderProperties(
                SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
            Set<String> names =
                    properties.stream().map(BeanPropertyWriter::getName).collect(Collectors.toSet());
            List<BeanPropertyWriter> all = new ArrayList<>(properties);
            if (SealedTypes.isTagged(bean) && !names.contains(SealedTypes.TAG)) {
                String tag = SealedTypes.nameOf(bean.getBeanClass());
                all.add(0, new VirtualProperty(config, bean, SealedTypes.TAG, (value, out, provider) -> {
                    out.writeStringField(SealedTypes.TAG, tag);
                }));
            }
            if (stored && !Classes.isJdk(bean.getBeanClass())) {
                all.add(new VirtualProperty(config, bean, "@unknown", (value, out, provider) -> {
                    if (provider.getAttribute(UnknownFields.class) instanceof UnknownFields unknown) {
                        unknown.write(value, names, out);
                    }
                }));
            }
            return all;
        }
    }

    private static final class DeserializerModifier extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        private final boolean stored;

        DeserializerModifier(boolean stored) {
            this.stored = stored;
        }

        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder builder) {
            if (SealedTypes.isTagged(bean)
                    && bean.findProperties().stream()
                            .noneMatch(it -> it.getName().equals(SealedTypes.TAG))) {
                builder.addIgnorable(SealedTypes.TAG);
            }
            return builder;
        }

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> standard) {
            Class<?> type = bean.getBeanClass();
            JsonDeserializer<?> unwrapped = innermost(standard);
            JsonDeserializer<?> reader = standard;
            boolean byFields = unwrapped instanceof BeanDeserializerBase beans
                    && !beans.getValueInstantiator().canCreateUsingDelegate()
                    && !Modifier.isAbstract(type.getModifiers())
                    && !Classes.isJdk(type);
            if (byFields) {
                Optional<Object> singleton = singleton(type);
                List<String> parameters =
                        PlainClass.of(type).map(PlainClass::parameterNames).orElse(List.of());
                if (singleton.isPresent() || parameters.size() == 1) {
                    String onlyField = bean.findProperties().stream()
                            .filter(BeanPropertyDefinition::hasConstructorParameter)
                            .map(BeanPropertyDefinition::getName)
                            .findFirst()
                            .orElse("");
                    reader = new SmallClassReader(reader, singleton.orElse(null), onlyField);
                }
                reader = stored ? new FieldCheck(reader, new PropertyLayout(config, bean)) : reader;
            }
            boolean isSealed = SealedTypes.isSealed(type) && SealedTypes.isTagged(bean);
            return isSealed && (byFields || unwrapped instanceof AbstractDeserializer)
                    ? new SealedTypes.Reader(reader, bean.getType())
                    : reader;
        }

        /** The one instance of a class without fields, as Kotlin's {@code object} makes it. */
        private static Optional<Object> singleton(Class<?> type) {
            return Arrays.stream(type.getDeclaredFields())
                    .filter(field -> field.getName().equals("INSTANCE") && field.getType() == type)
                    .filter(field -> Modifier.isStatic(field.getModifiers())
                            && Classes.fields(type).isEmpty())
                    .filter(Field::trySetAccessible)
                    .findFirst()
                    .map(field -> Structure.get(field, null));
        }
    }

    /** Keeps a singleton single, and lets a bare value stand for a constructor's only parameter, as Jackson does. */
    private static final class SmallClassReader extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        private final transient @Nullable Object singleton;
        private final String onlyField;

        SmallClassReader(JsonDeserializer<?> standard, @Nullable Object singleton, String onlyField) {
            super(standard);
            this.singleton = singleton;
            this.onlyField = onlyField;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new SmallClassReader(standard, singleton, onlyField);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            JsonToken token = parser.currentToken();
            if (singleton != null || !token.isScalarValue()) {
                Object value = super.deserialize(parser, context);
                return singleton == null ? value : singleton;
            }
            TokenBuffer object = context.bufferForInputBuffering(parser);
            object.writeStartObject();
            object.writeFieldName(onlyField);
            object.copyCurrentEvent(parser);
            object.writeEndObject();
            try (JsonParser wrapped = object.asParserOnFirstToken()) {
                return super.deserialize(wrapped, context);
            }
        }
    }

    private interface FieldsWriter {
        void write(Object value, JsonGenerator out, SerializerProvider provider) throws IOException;
    }

    /** Writes fields that the class does not have. */
    private static final class VirtualProperty extends VirtualBeanPropertyWriter {
        private static final long serialVersionUID = 1L;

        private final transient FieldsWriter writer;

        VirtualProperty(SerializationConfig config, BeanDescription bean, String name, FieldsWriter writer) {
            super(
                    SimpleBeanPropertyDefinition.construct(
                            config,
                            new VirtualAnnotatedMember(
                                    bean.getClassInfo(),
                                    bean.getBeanClass(),
                                    name,
                                    config.constructType(String.class))),
                    bean.getClassAnnotations(),
                    config.constructType(String.class));
            this.writer = writer;
        }

        @Override
        public void serializeAsField(Object value, JsonGenerator out, SerializerProvider provider) throws IOException {
            writer.write(value, out, provider);
        }

        /** An object that is written as an array has no place for them. */
        @Override
        public void serializeAsElement(Object value, JsonGenerator out, SerializerProvider provider) {}

        @Override
        public BeanPropertyWriter rename(NameTransformer names) {
            return this;
        }

        @Override
        protected @Nullable Object value(Object value, JsonGenerator out, SerializerProvider provider) {
            return null;
        }

        @Override
        public VirtualBeanPropertyWriter withConfig(
                MapperConfig<?> config, AnnotatedClass owner, BeanPropertyDefinition property, JavaType type) {
            return this;
        }
    }
}
