package dev.fermata.internal.event.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.fermata.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CsvWriterTest {
    @Test
    void noPartOfACellIsAFormulaWhereverTheLineIsSplit() throws IOException {
        List<String> pieces = List.of("a", ";", "\t", "\n", "\r", "\"", " ", "=", "@");
        for (List<String> text : Lists.cartesianProduct(Collections.nCopies(4, pieces))) {
            String line = row(String.join("", text));

            // A spreadsheet that splits at another sign does not see the quotes as enclosing the cell.
            assertThat(("first cell," + line).split("[;\t\r\n]"))
                    .as(line)
                    .noneMatch(part -> part.matches("[ \"]*[=@].*"));
        }
    }

    @Test
    void onlyAFormulaGetsAnApostrophe() throws IOException {
        assertThat(row("ok;=1+1;x; 2-1\t+3")).isEqualTo("\"ok;'=1+1;x; 2-1\t'+3\"\r\n");
    }

    @Test
    void jsonKeepsItsValue() throws IOException {
        Json payload = Json.of(Map.of("note", "ok;=1+1; -2\t=3;x"));

        String line = row(payload);

        assertThat(line).doesNotContain(";=", "; -", "\t");
        assertThat(Json.parse(line.substring(1, line.length() - 3).replace("\"\"", "\"")))
                .isEqualTo(payload);
    }

    private static String row(Object cell) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CsvWriter sheet = new CsvWriter(out);
        sheet.row(List.of(cell));
        sheet.finish();
        return out.toString(UTF_8).substring(1);
    }
}
