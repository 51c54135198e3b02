package dev.fermata.internal.json;

import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.AccessorNamingStrategy;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.DefaultAccessorNamingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Has a record written as its components. Jackson would also take a helper such as {@code isLarge()} for a field, and
 * so store its result, or fail when it throws. A method that is annotated as a property still counts.
 */
final class ComponentsOnly extends DefaultAccessorNamingStrategy.Provider {
    private static final long serialVersionUID = 1L;

    @Override
    public AccessorNamingStrategy forRecord(MapperConfig<?> config, AnnotatedClass type) {
        return new DefaultAccessorNamingStrategy.RecordNaming(config, type) {
            @Override
            public @Nullable String findNameForRegularGetter(AnnotatedMethod method, String name) {
                return _fieldNames.contains(name) || isAnnotated(method)
                        ? super.findNameForRegularGetter(method, name)
                        : null;
            }

            @Override
            public @Nullable String findNameForIsGetter(AnnotatedMethod method, String name) {
                return isAnnotated(method) ? super.findNameForIsGetter(method, name) : null;
            }
        };
    }

    private static boolean isAnnotated(AnnotatedMethod method) {
        return method.hasAnnotation(JsonProperty.class) || method.hasAnnotation(JsonGetter.class);
    }
}
