package dev.fermata.internal.approval.form;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemasTest {
    private static final String FORM = """
            {'type': 'object', 'required': ['amount', 'due'], 'additionalProperties': false, 'x-layout': 'wide',
             'properties': {
               'amount': {'$ref': '#/$defs/money'},
               'due': {'type': 'string', 'format': 'date'},
               'code': {'type': 'string', 'maxLength': 3},
               'lines': {'items': {'required': ['price'], 'properties': {'price': {'$ref': '#/$defs/money'}}}}},
             '$defs': {'money': {'type': 'number', 'minimum': 0, 'multipleOf': 0.01}}}""";

    @Test
    void aGoodSchemaComesBackAsGivenAndAGoodAnswerPasses() {
        assertThat(Schemas.checked("The form", json(FORM))).isEqualTo(json(FORM));
        assertThat(errors(FORM, "{'amount': 19.99, 'due': '2027-02-28', 'lines': [{'price': 0.07}]}"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "de-DE", "ar-EG"})
    void errorsAreByFieldAndInEnglish(String language) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(language));
        try {
            assertThat(errors(FORM, "{'amount': -0.001, 'code': 'long', 'x': 1, 'lines': [{}, {'price': '1'}]}"))
                    .containsOnly(
                            entry("amount", List.of("must have a minimum value of 0", "must be multiple of 0.01")),
                            entry("due", List.of("is required")),
                            entry("code", List.of("must be at most 3 characters long")),
                            entry("x", List.of("is not allowed")),
                            entry("lines.0.price", List.of("is required")),
                            entry("lines.1.price", List.of("must be of type number")));
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void theMessageNamesTheValueAndItsFirstErrors() {
        assertThatThrownBy(() -> Schemas.validate("The answer", json(FORM), json("{'due': '2027-02-30'}")))
                .hasMessage("The answer is not valid: \"due\" must be a valid date; \"amount\" is required.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type': 'object'}                              | null                 | ``
            false                                           | 1                    | ``
            {'dependentRequired': {'a': ['b']}}             | {'a': 1}             | b
            {'unevaluatedProperties': false}                | {'a': 1}             | a
            {'propertyNames': {'maxLength': 1}}             | {'a': 1, 'bb': 1}    | bb
            {'properties': {'a': false}}                    | {'a': 1}             | a
            {'properties': {'$ref': {'type': 'string'}}}    | {'$ref': 1}          | $ref
            {'additionalProperties': {'type': 'string'}}    | {'a': 1}             | a
            """)
    void anErrorIsUnderItsOwnPath(String schema, String value, String path) {
        assertThat(errors(schema, value)).containsOnlyKeys(path);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'format': 'email'}                      | 'ann@example.com'      | 'ann'
            {'format': 'date-time'}                  | '2027-03-01T09:00:00Z' | '2027-03-01 9h'
            {'format': 'time'}                       | '09:00:00Z'            | '25:00:00Z'
            {'format': 'uri'}                        | 'urn:a:b'              | 'no uri'
            {'format': 'ipv4'}                       | '127.0.0.1'            | '127.0.0'
            {'format': 'textarea', 'minLength': 2}   | 'any'                  | 'a'
            {'multipleOf': 0.01}                     | 1234567890123456789.11 | 1234567890123456789.111
            {'multipleOf': 2}                        | 9007199254740994       | 9007199254740993
            {'multipleOf': 2.5}                      | 1e9999                 | 1e-9999
            {'multipleOf': 300}                      | 0                      | 1e9999
            {'multipleOf': 1e-400}                   | 1                      | 1e-401
            {'maximum': 0.3}                         | 0.30                   | 0.30000000000000001
            {'type': 'integer', 'maximum': 10}       | 10.0                   | 18446744073709551621.0
            {'type': ['integer', 'null']}            | 1                      | 1.5
            {'const': {'a': 1}}                      | {'a': 1.0}             | {'a': 2}
            {'enum': [1, 'a']}                       | 1.0                    | '1'
            {'uniqueItems': true, 'minItems': 2}     | [1, 2]                 | [1, 1.0]
            {'contains': {}, 'minContains': 2}       | [1, 2]                 | [1]
            {'maxProperties': 1}                     | {'a': 1}               | {'a': 1, 'b': 1}
            {'pattern': 'b+'}                        | 'abc'                  | 'ac'
            {'pattern': '^a$'}                       | 'a'                    | 'a\\n'
            {'pattern': '^\\\\u00e9\\\\d.{1,1000}$'} | 'é1x'                  | 'e1x'
            """)
    void keywordsAreAssertedExactly(String schema, String good, String bad) {
        assertThat(errors(schema, good)).isEmpty();
        assertThat(errors(schema, bad)).containsOnlyKeys("");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://json-schema.org/draft-07/schema#",
                "https://json-schema.org/draft/2019-09/schema",
                "https://json-schema.org/draft/2020-12/schema"
            })
    void eachDraftFollowsItsReferences(String draft) {
        String schema = "{'$schema': '" + draft + "', '$id': 'urn:form', '$ref': '#/definitions/a%20b~1c',"
                + " 'definitions': {'a b/c': {'format': 'date', 'multipleOf': 2}}}";

        assertThat(errors(schema, "'2027-03-01'")).isEmpty();
        assertThat(errors(schema, "'soon'")).containsOnlyKeys("");
        assertThat(errors(schema, "9007199254740993")).containsOnlyKeys("");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            null                                              | is not a valid JSON Schema
            {'properties': {'a': {'type': 'text'}}}           | "properties.a.type"
            {'required': 'a'}                                 | "required" must be of type array
            {'multipleOf': 0}                                 | "multipleOf"
            {'$schema': 'urn:mine'}                           | name draft 2020-12
            {'$ref': '#/$defs/gone'}                          | not a pointer to one of its subschemas
            {'$ref': '#/const', 'const': {'$ref': '#'}}       | not a pointer to one of its subschemas
            {'$ref': '#'}                                     | references that loop
            {'properties': {'child': {'$ref': '#'}}}          | references that loop
            {'$defs': {'a': {'not': {'$ref': '#/$defs/a'}}}}  | references that loop
            {'$dynamicRef': '#a', '$dynamicAnchor': 'a'}      | has $dynamicRef at "#"
            {'items': {'$id': 'urn:other'}}                   | has $id at "#/items"
            {'pattern': '('}                                  | cannot be read
            {'patternProperties': {'(?=a)': true}}            | Lookaround
            {'pattern': '(?i)a'}                              | Name both cases
            {'pattern': '((a{1000}){1000}){1000}'}            | repeats too much
            {'pattern': '((a{1000,}){1000,}){1,1000}'}        | repeats too much
            {'pattern': '(a{100}){100}'}                      | repeats too much
            """)
    void aBadSchemaIsRefusedWithItsCause(String schema, String cause) {
        assertRefused(schema, cause);
    }

    @Test
    void nothingOutsideTheSchemaIsRead(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("schema.json"), "{}");
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            String remote = "http://127.0.0.1:" + server.socket().getLocalPort() + "/schema.json";

            for (String address : List.of(remote, file.toUri().toString(), "schema.json")) {
                assertRefused("{'$id': '" + remote + "', 'items': {'$ref': '" + address + "'}}", "outside it");
                assertRefused("{'$schema': '" + address + "'}", "has the $schema");
                assertThat(errors("{'propertyDependencies': {'a': {'b': {'$ref': '" + address + "'}}}}", "{'a': 'b'}"))
                        .as("a keyword of no draft")
                        .isEmpty();
            }
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void aSchemaHasLimits() {
        assertRefused("{'title': '" + "é".repeat(32 << 10) + "'}", "64 KiB");
        assertRefused(chain(20, next -> "{'allOf': [" + ref(next) + ", " + ref(next) + "]}"), "10000 parts");
        assertRefused(chain(1_500, SchemasTest::ref), "50 levels");
        assertRefused("{'not': ".repeat(99) + "{}" + "}".repeat(99), "50 levels");
        assertThat(errors(chain(48, SchemasTest::ref), "1")).containsOnlyKeys("");
    }

    @Test
    void textThatWouldKeepABacktrackingMatcherBusyIsJustWrong() {
        assertThat(errors("{'pattern': '^(.*a){20}$'}", "'" + "a".repeat(10_000) + "!'"))
                .containsOnlyKeys("");
        assertThat(errors("{'format': 'hostname'}", "'" + "a.".repeat(100_000) + "!'"))
                .containsOnlyKeys("");
        assertThat(errors("{'format': 'hostname'}", "'" + "a.".repeat(999) + "!'"))
                .containsOnlyKeys("");
    }

    @Test
    void errorsAndWorkHaveLimits() {
        String ones = Collections.nCopies(20_000, 1).toString();
        String manyChecks = "{'items': {'allOf': " + Collections.nCopies(100, "{'type': 'number'}") + "}}";

        assertThat(errors("{'items': {'type': 'string'}}", ones)).hasSize(100);
        assertThat(errors("{'anyOf': [{'items': {'type': 'string'}}, {'minItems': 1}]}", ones))
                .as("the errors of an alternative do not count")
                .isEmpty();
        assertThat(errors(manyChecks, ones)).containsOnly(entry("", List.of("takes more than 1000000 steps to check")));
        assertThat(errors("{'pattern': '.{1,1000}x'}", "'" + "a".repeat(100_000) + "'")
                        .get(""))
                .singleElement()
                .asString()
                .contains("the limit for this schema");
    }

    @Test
    void theCacheHasALimit() {
        IntStream.range(0, 400).forEach(i -> Schemas.checked("The form", json("{'const': " + i + "}")));

        assertThat(Schemas.cached()).isBetween(1L, 256L);
    }

    private static String chain(int length, IntFunction<String> link) {
        return IntStream.range(0, length)
                .mapToObj(i -> "'" + i + "': " + link.apply(i + 1))
                .collect(joining(", ", "{'$ref': '#/$defs/0', '$defs': {", ", '" + length + "': false}}"));
    }

    private static String ref(int name) {
        return "{'$ref': '#/$defs/" + name + "'}";
    }

    private static void assertRefused(String schema, String cause) {
        assertThatThrownBy(() -> Schemas.checked("The form", json(schema)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("The form ")
                .hasMessageContaining(cause);
    }

    private static Map<String, List<String>> errors(String schema, String value) {
        try {
            Schemas.validate("The answer", json(schema), json(value));
            return Map.of();
        } catch (InvalidFieldsException e) {
            return e.errors();
        }
    }

    private static Json json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }
}
