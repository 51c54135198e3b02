package dev.fermata.internal.json;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.fermata.internal.json.PlainClassIntrospector.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The mappers for users' types, with users' modules. They are shared by the JVM, because {@code Json.of},
 * {@code Json.as} and the requests' factories belong to no engine, and must agree with each.
 */
final class Mappers {
    /** Jackson's own view of a class, by which 0.1.0 stored it. */
    static final JsonMapper GETTERS = JsonBinding.STORED;

    private static volatile Mappers current = new Mappers(Map.of());

    private final Map<Object, Module> modules;
    private final JsonMapper stored;
    private final JsonMapper display;
    private final JsonMapper message;
    private final JsonMapper input;
    private final JsonMapper openInput;
    private final Structure structure;

    private Mappers(Map<Object, Module> modules) {
        this.modules = modules;
        JsonMapper.Builder forStored = UntypedValues.addTo(builder(Members.FIELDS))
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(MapperFeature.USE_GETTERS_AS_SETTERS)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS);
        for (LogicalType scalar : List.of(LogicalType.Integer, LogicalType.Float, LogicalType.Boolean)) {
            forStored.withCoercionConfig(
                    scalar, config -> config.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail));
        }
        forStored.withCoercionConfig(
                LogicalType.Boolean, config -> config.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail));
        stored = finish(forStored);
        display = finish(builder(Members.GETTERS_AND_FIELDS));
        message = finish(builder(Members.PUBLIC));
        input = finish(JsonBinding.strict(builder(Members.PUBLIC)));
        openInput = finish(
                JsonBinding.strict(builder(Members.PUBLIC)).disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
        structure = new Structure(stored);
    }

    static Mappers current() {
        return current;
    }

    /** A module replaces an earlier one that has the same id. */
    static synchronized void add(List<Module> added) {
        Map<Object, Module> all = new LinkedHashMap<>(current.modules);
        added.forEach(module -> all.put(module.getTypeId() == null ? module : module.getTypeId(), module));
        if (!all.equals(current.modules)) {
            current = new Mappers(all);
        }
    }

    JsonMapper stored() {
        return stored;
    }

    JsonMapper display() {
        return display;
    }

    JsonMapper message() {
        return message;
    }

    JsonMapper input() {
        return input;
    }

    JsonMapper openInput() {
        return openInput;
    }

    Structure structure() {
        return structure;
    }

    private static JsonMapper.Builder builder(Members members) {
        return JsonBinding.base(new PlainClassIntrospector(members))
                .addModule(new ClassesModule(members == Members.FIELDS));
    }

    private JsonMapper finish(JsonMapper.Builder builder) {
        return builder.addModules(modules.values()).build();
    }
}
