package dev.fermata.internal.approval.form;

import static dev.fermata.error.Localizable.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.re2j.Pattern;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.format.Format;
import com.networknt.schema.keyword.AnnotationKeyword;
import dev.fermata.internal.text.Limits;
import dev.fermata.internal.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** A version of JSON Schema, with the validator set up for untrusted schemas. */
final class SchemaVersion {
    /** Any other format is a hint for whoever shows the form. The validator's own patterns for some would backtrack. */
    private static final Set<String> FORMATS = Set.of(
            "date",
            "date-time",
            "duration",
            "email",
            "hostname",
            "idn-email",
            "idn-hostname",
            "ipv4",
            "ipv6",
            "iri",
            "iri-reference",
            "time",
            "uri",
            "uri-reference",
            "uuid");

    private static final SchemaRegistryConfig CONFIG = SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .formatAssertionsEnabled(true)
            .regularExpressionFactory(regex -> {
                Pattern pattern = Patterns.compileStored(regex);
                return text -> pattern.matcher(text).find();
            })
            .build();

    /** The first is the default. */
    private static final List<SchemaVersion> ALL = List.of(
            new SchemaVersion(Dialects.getDraft202012()),
            new SchemaVersion(Dialects.getDraft201909()),
            new SchemaVersion(Dialects.getDraft7()));

    private final Dialect dialect;
    private final Supplier<Schema> metaSchema;

    private SchemaVersion(Dialect standard) {
        dialect = Dialect.builder(standard)
                .keyword(new MultipleOf())
                // By default each unknown keyword is logged, and remembered for ever.
                .unknownKeywordFactory((keyword, context) -> new AnnotationKeyword(keyword))
                .formats(formats -> {
                    formats.keySet().retainAll(FORMATS);
                    formats.replaceAll((name, format) -> new ShortFormat(format));
                })
                .build();
        metaSchema = Suppliers.memoize(
                () -> SchemaRegistry.withDefaultDialect(standard).getSchema(SchemaLocation.of(standard.getId())));
    }

    static SchemaVersion of(JsonNode schema) {
        if (!schema.has("$schema")) {
            return ALL.get(0);
        }
        String named = schema.get("$schema").asText();
        return ALL.stream()
                .filter(draft -> bare(draft.dialect.getId()).equals(bare(named)))
                .findFirst()
                .orElseThrow(() -> new BadSchemaException(text("form.schema.unknownVersion", Text.quote(named))));
    }

    /** The schema of this draft's schemas, from the validator's jar. */
    Schema metaSchema() {
        return metaSchema.get();
    }

    /** Each schema has a registry of its own, which may load nothing, so that no schema can see another. */
    Schema compile(JsonNode schema) {
        Schema compiled = SchemaRegistry.withDialect(
                        dialect,
                        registry -> registry.schemaRegistryConfig(CONFIG)
                                .schemaLoader(loader -> loader.allow(address -> false)))
                .getSchema(schema);
        compiled.initializeValidators();
        return compiled;
    }

    private static String bare(String id) {
        return id.replaceAll("^https?://|#$", "");
    }

    /** Limits the length of formatted text, on which the JDK's regular expressions are slow or overflow the stack. */
    private record ShortFormat(Format format) implements Format {
        @Override
        public String getName() {
            return format.getName();
        }

        @Override
        public boolean matches(ExecutionContext execution, SchemaContext schema, String value) {
            return value.length() <= Limits.FORMATTED_CHARACTERS && format.matches(execution, schema, value);
        }
    }
}
