package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BuilderBasedDeserializer;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.UnsupportedTypeDeserializer;
import com.fasterxml.jackson.databind.deser.std.CollectionDeserializer;
import com.fasterxml.jackson.databind.deser.std.MapDeserializer;
import com.fasterxml.jackson.databind.deser.std.StringCollectionDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import dev.fermata.internal.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Finds the fields of a type that could be written and never read, before any value has been put into them. */
public final class TypeCheck {
    private static final String OR_MODULE = "pass a module for it to FermataBuilder.jacksonModules.";

    /** A generic type can nest itself without end. */
    private static final int MAX_DEPTH = 30;

    private static final List<Class<?>> NOT_DATA =
            List.of(Runnable.class, Callable.class, AutoCloseable.class, Iterator.class, Future.class, Executor.class);

    /**
     * One finding.
     *
     * @param certain whether it applies whatever modules the engine is given
     */
    public record Problem(String message, boolean certain) {}

    /** Where a type is used. Inside a class other than a record or the root, a module may never look at the field. */
    private record Location(String path, int depth, boolean exposed) {
        Location at(String step, boolean stillExposed) {
            return new Location(path + step, depth + 1, exposed && stillExposed);
        }
    }

    private final JsonMapper mapper = Mappers.current().stored();
    private final DeserializationContext context = ((DefaultDeserializationContext) mapper.getDeserializationContext())
            .createDummyInstance(mapper.getDeserializationConfig());
    private final Set<JavaType> seen = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();

    private TypeCheck() {}

    public static List<Problem> of(Class<?> type) {
        TypeCheck check = new TypeCheck();
        check.visit(check.mapper.constructType(type), new Location("", 0, true));
        return check.problems;
    }

    private void visit(JavaType type, Location location) {
        if (location.depth() > MAX_DEPTH || !seen.add(type)) {
            return;
        }
        Class<?> raw = type.getRawClass();
        if (isNotData(raw)) {
            add(location, raw, true, "is not data. Keep what it is made from, or mark the field @JsonIgnore.");
            return;
        }
        int before = problems.size();
        try {
            JsonDeserializer<?> reader = ClassesModule.innermost(context.findNonContextualValueDeserializer(type));
            boolean isContainer = type.getContentType() != null;
            if (reader instanceof UnsupportedTypeDeserializer || (isContainer && cannotBeMade(raw, reader))) {
                add(location, raw, false, "is unknown to Jackson. Use another type, or " + OR_MODULE);
            } else if (isContainer) {
                visitContent(type, location);
            } else if (reader instanceof AbstractDeserializer || reader instanceof BeanDeserializerBase) {
                visitClass(type, reader, location);
            }
        } catch (JsonMappingException | IllegalArgumentException e) {
            // Jackson does not say which field failed.
            if (type.getContentType() != null) {
                visitContent(type, location);
            } else {
                visitProperties(type, location);
            }
            if (problems.size() == before && (before == 0 || type.getContentType() != null)) {
                String reason =
                        e instanceof JsonMappingException mapping ? JsonText.firstClause(mapping) : e.getMessage();
                add(
                        location,
                        raw,
                        false,
                        "cannot be read by Jackson (" + reason + "). Use another type, or " + OR_MODULE);
            }
        }
    }

    private void visitContent(JavaType type, Location location) {
        JavaType key = type.getKeyType();
        try {
            if (key != null) {
                context.findKeyDeserializer(key, null);
            }
        } catch (JsonMappingException e) {
            add(
                    location.at("{key}", true),
                    key.getRawClass(),
                    false,
                    "cannot be a key in JSON. Use a List, or " + OR_MODULE);
        }
        visit(type.getContentType(), location.at(type.isReferenceType() ? "" : "[]", true));
    }

    private void visitClass(JavaType type, JsonDeserializer<?> reader, Location location) throws JsonMappingException {
        Class<?> raw = type.getRawClass();
        BeanDescription bean = context.getConfig().introspectClassAnnotations(type);
        boolean namesSubtypes = context.getFactory().findTypeDeserializer(context.getConfig(), type) != null;
        if (namesSubtypes) {
            mapper.getSubtypeResolver()
                    .collectAndResolveSubtypesByClass(context.getConfig(), bean.getClassInfo())
                    .forEach(subtype -> visitSubtype(type, subtype.getType(), location));
        } else if (SealedTypes.isSealed(raw)) {
            List<Class<?>> permitted = SealedTypes.permitted(raw);
            if (permitted.stream().map(SealedTypes::nameOf).distinct().count() < permitted.size()) {
                add(location, raw, true, "permits two classes of one name. Tell them apart with @JsonTypeName.");
            }
            permitted.forEach(subtype -> visitSubtype(type, subtype, location));
        } else if (reader instanceof AbstractDeserializer) {
            add(location, raw, false, "is abstract. Make it sealed, give it @JsonTypeInfo, or " + OR_MODULE);
        }
        if (!(reader instanceof BeanDeserializerBase beans) || type.isAbstract()) {
            return;
        }
        ValueInstantiator instantiator = beans.getValueInstantiator();
        if (instantiator.canCreateUsingDelegate()
                || instantiator.canCreateUsingArrayDelegate()
                || !isWrittenAsObject(type)) {
            return;
        } else if (Classes.isInner(raw)) {
            if (location.depth() == 0 || location.exposed()) {
                add(location, raw, true, "is an inner class. Make it static, or a record.");
            }
        } else if (!instantiator.canCreateUsingDefault() && !instantiator.canCreateFromObjectWith()) {
            add(
                    location,
                    raw,
                    false,
                    "has no constructor whose parameters are its fields. Add one, mark a factory @JsonCreator, or "
                            + OR_MODULE);
        } else if (!(reader instanceof BuilderBasedDeserializer) && !Classes.isJdk(raw)) {
            visitProperties(type, location);
        }
    }

    private void visitSubtype(JavaType type, Class<?> subtype, Location location) {
        if (type.getRawClass().isAssignableFrom(subtype)) {
            visit(context.constructSpecializedType(type, subtype), location);
        }
    }

    private void visitProperties(JavaType type, Location location) {
        List<BeanPropertyDefinition> properties;
        Set<String> ignored;
        try {
            BeanDescription bean = context.getConfig().introspect(type);
            properties = bean.findProperties();
            ignored = context.getAnnotationIntrospector()
                    .findPropertyIgnoralByName(context.getConfig(), bean.getClassInfo())
                    .getIgnored();
        } catch (IllegalArgumentException reportedByTheCaller) {
            return;
        }
        for (BeanPropertyDefinition property : properties) {
            AnnotatedMember member = property.getMutator();
            if (member != null
                    && (property.couldSerialize() || property.hasConstructorParameter())
                    && !ignored.contains(property.getName())
                    && Stream.of(JsonDeserialize.class, JsonTypeInfo.class).noneMatch(member::hasAnnotation)
                    && !Boolean.TRUE.equals(context.getAnnotationIntrospector()
                            .isIgnorableType(context.getConfig()
                                    .introspectClassAnnotations(property.getPrimaryType())
                                    .getClassInfo()))) {
                boolean exposed = location.depth() == 0 || type.isRecordType();
                visit(property.getPrimaryType(), location.at("." + property.getName(), exposed));
            }
        }
    }

    private boolean isWrittenAsObject(JavaType type) throws JsonMappingException {
        return mapper.getSerializerProviderInstance().findValueSerializer(type) instanceof BeanSerializerBase;
    }

    private static boolean cannotBeMade(Class<?> container, JsonDeserializer<?> reader) {
        return reader instanceof AbstractDeserializer
                || ((reader.getClass() == CollectionDeserializer.class
                                || reader.getClass() == StringCollectionDeserializer.class
                                || reader.getClass() == MapDeserializer.class)
                        && !Classes.isJdk(container)
                        && !((ValueInstantiator.Gettable) reader)
                                .getValueInstantiator()
                                .canInstantiate());
    }

    private static boolean isNotData(Class<?> type) {
        return Classes.isJdk(type)
                && (type.getPackageName().equals("java.util.function")
                        || NOT_DATA.stream().anyMatch(kind -> kind.isAssignableFrom(type)));
    }

    private void add(Location location, Class<?> type, boolean whateverTheModules, String predicate) {
        String subject = location.path().isEmpty()
                ? Classes.name(type) + " "
                : "The field " + Text.quote(location.path().replaceFirst("^\\.", "")) + " has the type "
                        + Classes.name(type) + ", which ";
        problems.add(new Problem(subject + predicate, whateverTheModules && location.exposed()));
    }
}
