package dev.fermata.internal.json;

import com.fasterxml.jackson.databind.Module;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.json.SetFinder.Written;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Users' values as people and other systems get them. What Fermata must read back is a {@link StoredValue}. */
public final class UserJson {
    private UserJson() {}

    public static void addModules(List<Module> modules) {
        Mappers.add(modules);
    }

    /** For {@code Json.of}, and so for payloads and answers. */
    public static Written show(@Nullable Object value) {
        boolean isOwn = value == null || JsonBinding.isOwn(value.getClass());
        return SetFinder.write(isOwn ? JsonBinding.STORED : Mappers.current().display(), value);
    }

    /** For another system, which gets only what the class makes public. */
    public static String message(Object value) {
        return JsonBinding.write(Mappers.current().message().writer(), value);
    }

    /**
     * For {@code Json.as}. The type may want only some of the fields.
     *
     * @param declaredFields the fields that the JSON could have had, such as those of the form that it answers
     * @throws InvalidInputException if it does not fit, or a field seems to have been renamed
     */
    public static <T> T read(String json, Class<T> type, Set<String> declaredFields) {
        return JsonBinding.isOwn(type)
                ? JsonBinding.readPart(json, type)
                : read(Mappers.current(), json, type, new ReadContext(false, declaredFields));
    }

    static <T> T read(Mappers mappers, String json, Class<T> type, ReadContext readContext) {
        T value = JsonBinding.read(mappers.stored().reader().withAttribute(ReadContext.class, readContext), json, type);
        MovedFields.refuse(readContext, mappers);
        return value;
    }
}
