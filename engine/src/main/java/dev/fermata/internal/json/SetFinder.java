package dev.fermata.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records, while a value is written, which arrays were sets, since their order is irrelevant. On request it also
 * records the types of untyped values.
 */
public final class SetFinder extends JsonGeneratorDelegate {
    /**
     * A value as JSON.
     *
     * @param sets the size of each set of several members, by its JSON pointer
     */
    public record Written(String json, Map<String, Integer> sets) {}

    /**
     * A value as JSON without the wrappers of its untyped values.
     *
     * @param types the names of those values' types, by their JSON pointers
     */
    record Plain(String json, Map<String, String> types) {}

    private final Map<String, Integer> sets = new LinkedHashMap<>();
    private final @Nullable Map<String, String> types;

    private SetFinder(JsonGenerator generator, @Nullable Map<String, String> types) {
        super(generator, false);
        this.types = types;
    }

    static Written write(ObjectMapper mapper, @Nullable Object value) {
        return write(mapper, value, null);
    }

    static Plain writePlain(ObjectMapper mapper, @Nullable Object value) {
        Map<String, String> types = new LinkedHashMap<>();
        return new Plain(write(mapper, value, types).json(), types);
    }

    private static Written write(ObjectMapper mapper, @Nullable Object value, @Nullable Map<String, String> types) {
        StringWriter text = new StringWriter();
        try (SetFinder finder = new SetFinder(mapper.createGenerator(text), types)) {
            mapper.writeValue(finder, value);
            return new Written(JsonText.escapeLoneSurrogates(text.toString()), finder.sets);
        } catch (JsonProcessingException e) {
            throw BindingErrors.onWrite(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes JSON that was made earlier, and passes on where its sets are. */
    public static void writeRaw(JsonGenerator generator, Written value) throws IOException {
        generator.writeRawValue(value.json());
        if (generator instanceof SetFinder finder && !value.sets().isEmpty()) {
            String here = generator.getOutputContext().pathAsPointer().toString();
            value.sets().forEach((pointer, size) -> finder.sets.put(here + pointer, size));
        }
    }

    @Override
    public void writeStartArray(Object value) throws IOException {
        super.writeStartArray(value);
        note(value);
    }

    @Override
    public void writeStartArray(Object value, int size) throws IOException {
        super.writeStartArray(value, size);
        note(value);
    }

    /** For the value that is written next. */
    void noteUntyped(@Nullable Object value) {
        String type = types == null || value == null ? null : UntypedValues.typeOf(value);
        if (types != null && type != null) {
            JsonStreamContext here = getOutputContext();
            String pointer = here.inArray()
                    ? here.getParent().pathAsPointer() + "/" + here.getEntryCount()
                    : here.pathAsPointer().toString();
            types.put(pointer, type);
        }
    }

    private void note(Object value) {
        if (value instanceof Set<?> set && set.size() > 1) {
            sets.put(getOutputContext().getParent().pathAsPointer().toString(), set.size());
        }
    }
}
