package dev.fermata.internal.event.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.fermata.internal.json.JsonBinding;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Collection;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CSV that is safe to open in a spreadsheet. */
final class CsvWriter {
    private static final CsvFactory CSV = CsvFactory.builder()
            .enable(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    /** Some spreadsheets skip white space first, and some take the full-width signs too. */
    private static final String FORMULA = "[\\p{Z}\\p{C}%s&&[^\\t\\r\\n]]*+[-=+@\\uFF0D\\uFF1D\\uFF0B\\uFF20]";

    private static final Pattern AT_START = Pattern.compile("[\\t\\r\\n]|" + FORMULA.formatted(""));

    /**
     * A spreadsheet that splits at semicolons or tabs does not see a cell's quotes as enclosing it. A new cell then
     * begins at each such character and each line, and may have quotes of its own.
     */
    private static final Pattern INSIDE = Pattern.compile("[;\\t\\r\\n](?=" + FORMULA.formatted("\"") + ")");

    /** Without it, Excel reads the file in the system's code page. */
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final CsvGenerator csv;

    CsvWriter(OutputStream out) throws IOException {
        Writer text = new OutputStreamWriter(out, UTF_8);
        text.write(BYTE_ORDER_MARK);
        csv = CSV.createGenerator(text);
        csv.setSchema(CsvSchema.emptySchema().withLineSeparator("\r\n"));
    }

    /** A value that is not a string is written as JSON. */
    void row(Collection<? extends @Nullable Object> values) throws IOException {
        csv.writeStartArray();
        for (Object value : values) {
            String cell = value == null ? "" : withoutFormulaInside(value);
            csv.writeString(AT_START.matcher(cell).lookingAt() ? "'" + cell : cell);
        }
        csv.writeEndArray();
    }

    /** In compact JSON the only possible separator is a semicolon in a string, which can be escaped without loss. */
    private static String withoutFormulaInside(Object value) {
        return value instanceof String text
                ? INSIDE.matcher(text).replaceAll("$0'")
                : INSIDE.matcher(JsonBinding.write(value)).replaceAll("\\\\u003b");
    }

    void finish() throws IOException {
        csv.close();
    }
}
