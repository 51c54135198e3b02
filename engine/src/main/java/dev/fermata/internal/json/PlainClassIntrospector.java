package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.PotentialCreator;
import com.fasterxml.jackson.databind.introspect.VisibilityChecker;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells Jackson the fields and the constructor of each {@link PlainClass}. */
final class PlainClassIntrospector extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    /** Which members make up the JSON. */
    enum Members {
        /** For input from outside, which must not set what the class hides. */
        PUBLIC,
        /** For what people see: a getter may mask or compute a value. */
        GETTERS_AND_FIELDS,
        /** For what is stored. */
        FIELDS
    }

    private final Members members;

    PlainClassIntrospector(Members members) {
        this.members = members;
    }

    @Override
    public VisibilityChecker<?> findAutoDetectVisibility(AnnotatedClass type, VisibilityChecker<?> standard) {
        boolean isPlain =
                members != Members.PUBLIC && PlainClass.of(type.getRawType()).isPresent();
        return super.findAutoDetectVisibility(type, isPlain ? new AllFields(members == Members.FIELDS) : standard);
    }

    @Override
    public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
        PlainClass plain = PlainClass.of(member.getDeclaringClass()).orElse(null);
        if (plain != null && member instanceof AnnotatedField field) {
            return plain.nameOf(field.getAnnotated());
        } else if (plain != null
                && member instanceof AnnotatedParameter parameter
                && parameter.getMember().equals(plain.constructor())) {
            return plain.parameterNames().get(parameter.getIndex());
        }
        return super.findImplicitPropertyName(member);
    }

    @Override
    public @Nullable PotentialCreator findDefaultCreator(
            MapperConfig<?> config,
            AnnotatedClass type,
            List<PotentialCreator> constructors,
            List<PotentialCreator> factories) {
        return PlainClass.of(type.getRawType())
                .flatMap(plain -> constructors.stream()
                        .filter(candidate -> candidate.creator().getMember().equals(plain.constructor()))
                        .findFirst())
                .map(found -> found.overrideMode(JsonCreator.Mode.PROPERTIES))
                .orElse(null);
    }

    /** A stored value has every field, so that an empty list stays one, and a missing field means a changed class. */
    @Override
    public JsonInclude.Value findPropertyInclusion(Annotated annotated) {
        Class<?> owner =
                annotated instanceof AnnotatedMember member ? member.getDeclaringClass() : annotated.getRawType();
        return members == Members.FIELDS
                        && (owner.isRecord() || PlainClass.of(owner).isPresent())
                ? JsonInclude.Value.empty()
                : super.findPropertyInclusion(annotated);
    }

    private static final class AllFields extends VisibilityChecker.Std {
        private static final long serialVersionUID = 1L;

        private final boolean hidesGetters;

        AllFields(boolean hidesGetters) {
            super(Visibility.DEFAULT);
            this.hidesGetters = hidesGetters;
        }

        @Override
        public boolean isFieldVisible(Field field) {
            return super.isFieldVisible(field)
                    || (Classes.holdsValue(field) && !Classes.isJdk(field.getDeclaringClass()));
        }

        @Override
        public boolean isGetterVisible(Method getter) {
            return super.isGetterVisible(getter) && !isHidden(getter);
        }

        @Override
        public boolean isIsGetterVisible(Method getter) {
            return super.isIsGetterVisible(getter) && !isHidden(getter);
        }

        /** Kotlin adds a hyphen and a hash to the name of a getter that returns a value class. */
        private boolean isHidden(Method getter) {
            return getter.getName().contains("-")
                    || (hidesGetters
                            && !Classes.isJdk(getter.getDeclaringClass())
                            && !PlainClass.isStoredByGetter(getter));
        }
    }
}
