package dev.fermata.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes which arrays were sets while a value is written, since the order of those means nothing. */
public final class SetFinder extends JsonGeneratorDelegate {
    /**
     * A value as JSON.
     *
     * @param sets the size of each set of several members, by its JSON pointer
     */
    public record Written(String json, Map<String, Integer> sets) {}

    private final Map<String, Integer> sets = new LinkedHashMap<>();

    private SetFinder(JsonGenerator generator) {
        super(generator, false);
    }

    static Written write(ObjectMapper mapper, @Nullable Object value) {
        StringWriter text = new StringWriter();
        try (SetFinder finder = new SetFinder(mapper.createGenerator(text))) {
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

    private void note(Object value) {
        if (value instanceof Set<?> set && set.size() > 1) {
            sets.put(getOutputContext().getParent().pathAsPointer().toString(), set.size());
        }
    }
}
