package dev.fermata.server.internal.web.entry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.json.Json;
import dev.fermata.server.internal.web.page.FormValues;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormsTest {
    @Test
    void answersGetTheirTypesAndPlaces() {
        SchemaForm form = new SchemaForm(Json.parse("""
                {"required": ["tags"], "properties": {
                  "payee": {"properties": {"iban": {"type": "string"}, "share": {"type": ["number", "null"]}}},
                  "payAt": {"type": "string", "format": "date-time"},
                  "risk": {"oneOf": [{"const": 1, "title": "Low"}, {"const": 2, "title": "High"}]},
                  "tags": {"type": "array", "items": {"enum": ["a", "b"]}},
                  "splits": {"type": "array", "items": {"type": "object"}}}}"""));

        assertThat(form.controls())
                .extracting(control -> control.label().toString())
                .containsExactly(
                        "Payee · IBAN (optional)",
                        "Payee · Share (optional)",
                        "Pay at (optional)",
                        "Risk (optional)",
                        "Tags",
                        "Splits (optional)");
        assertThat(form.read(FormValues.parse("answer-0=&answer-1=+"))).isEqualTo(Json.parse("{\"tags\": []}"));
        assertThat(
                        form.read(
                                FormValues.parse(
                                        "zone=Europe/Berlin&answer-0=+007+&answer-1=.10&answer-2=2031-07-01T12:00&answer-3=2&answer-4=&answer-4=\"b\"&answer-5=[{}]")))
                .isEqualTo(Json.parse("""
                        {"tags": ["b"], "payee": {"iban": "007", "share": 0.10}, "payAt": "2031-07-01T10:00:00Z",
                         "risk": 2, "splits": [{}]}"""));
    }

    @Test
    void everyUnreadableFieldIsNamed() {
        SchemaForm form = new SchemaForm(Json.parse("""
                {"properties": {"amount": {"type": "number"}, "rows": {}, "at": {"type": "string", "format": "date-time"}}}"""));

        assertThatExceptionOfType(InvalidFieldsException.class)
                .isThrownBy(() -> form.read(FormValues.parse("answer-0=1,500&answer-1=[&answer-2=noon")))
                .satisfies(refused -> assertThat(refused.errors()).containsOnlyKeys("amount", "rows", "at"));
    }

    @Test
    void aSchemaWithoutPlainPropertiesIsAnsweredAsJson() {
        SchemaForm form = new SchemaForm(Json.parse("""
                {"properties": {"a": {}}, "allOf": [{"required": ["b"], "properties": {"b": {"type": "number"}}}]}"""));

        assertThat(form.controls()).extracting(Control::kind).containsExactly(Control.Kind.JSON);
        assertThat(form.read(FormValues.parse("answer-0={\"b\":1}"))).isEqualTo(Json.parse("{\"b\": 1}"));
    }

    @Test
    void onlyWhatWasChangedIsAnEdit() {
        Json payload =
                Json.parse("{\"note\": \" a\\r\\nb \", \"lines\": [{\"price\": 1.50, \"paid\": false}], \"id\": 7}");
        PayloadForm form = PayloadForm.ofFields(payload, List.of("note", "lines", "lines.0.price"));

        assertThat(form.readEdits(FormValues.parse("edit-0=+a%0D%0Ab+&edit-1=1.50&edit-2=false")))
                .isEmpty();
        assertThat(form.readEdits(FormValues.parse("edit-0=&edit-1=1.50&edit-2=true")))
                .hasValue(Json.parse("{\"note\": \"\", \"lines.0.paid\": true}"));
        assertThatThrownBy(() -> form.readEdits(FormValues.parse("edit-1=")))
                .isInstanceOf(InvalidFieldsException.class);
    }

    @Test
    void anEditedTextChangesOnlyWhereItWasTyped() {
        assertThat(edited("a\nb\n", "a\r\nc\r\n")).isEqualTo("a\nc\n");
        assertThat(edited("\n  a\nb", "\r\n  a\r\nc")).isEqualTo("\n  a\nc");
        assertThat(edited("a\nb", "a\r\nb\r\n")).isEqualTo("a\nb\n");
        assertThat(edited("a\nb", "\r\n")).isEqualTo("\n");
        assertThat(edited("a\r\nb\r\n", "x\r\nb\r\nc\r\n")).isEqualTo("x\r\nb\r\nc\r\n");
        assertThat(edited("a\rb\nc\r\nd\n", "a\r\nb\r\nx\r\nd\r\n")).isEqualTo("a\rb\nx\r\nd\n");
        assertThat(edited("a\r\n\r\n", "a\r\n")).isEqualTo("a\r\n");
        assertThat(edited("\0😀\na", "\uFFFD😁\r\na")).isEqualTo("\0😁\na");
        assertThat(edited("  12 ", "  13 ")).isEqualTo("  13 ");
    }

    @Test
    void anAnswerOfSeveralLinesIsKeptAsTyped() {
        SchemaForm form = new SchemaForm(Json.parse("""
                {"properties": {"a": {"type": "string", "maxLength": 500}, "b": {"type": "string", "default": "x\\ny"}}}"""));

        assertThat(form.controls()).extracting(Control::kind).containsOnly(Control.Kind.LINES);
        assertThat(form.read(FormValues.parse("answer-0=+a%0D%0A&answer-1=%0D%0A")))
                .isEqualTo(Json.of(Map.of("a", " a\n")));
    }

    private static String edited(String original, String posted) {
        return PayloadForm.ofWhole(Json.of(original))
                .readPayload(FormValues.parse("edit-0=" + URLEncoder.encode(posted, UTF_8)))
                .orElseThrow()
                .as(String.class);
    }
}
