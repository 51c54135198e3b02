package dev.fermata.cli.internal.config;

import com.google.common.base.CaseFormat;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.nio.CharBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Looks up overrides and references in the environment, and remembers the names, in order to report misspelt ones. */
final class EnvironmentVariables {
    private static final String PREFIX = "FERMATA_";
    private static final int MAX_TYPOS = 2;

    /** Other text in braces is left alone, since it may be part of a password. */
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[A-Za-z_]\\w*(:-[^}]*)?}");

    private final Map<String, String> values;
    private final Set<String> known =
            new TreeSet<>(Set.of("FERMATA_CONFIG", "FERMATA_URL", "FERMATA_TOKEN", "FERMATA_LOG_LEVEL"));
    private final Set<String> sections = new TreeSet<>();
    private String lastReference = "";

    EnvironmentVariables(Map<String, String> values) {
        this.values = values;
    }

    /** For {@code .database.poolSize} it is {@code FERMATA_DATABASE_POOL_SIZE}. */
    static String nameOf(String path) {
        return PREFIX
                + CaseFormat.LOWER_CAMEL.to(
                        CaseFormat.UPPER_UNDERSCORE, path.substring(1).replace('.', '_'));
    }

    Optional<String> get(String name) {
        known.add(name);
        return Optional.ofNullable(values.get(name)).filter(value -> !value.isBlank());
    }

    boolean hasAnyIn(String section) {
        sections.add(section + "_");
        return values.entrySet().stream()
                .anyMatch(variable -> variable.getKey().startsWith(section + "_")
                        && !variable.getValue().isBlank()
                        && !known.contains(variable.getKey()));
    }

    /** Replaces {@code ${NAME}} and {@code ${NAME:-default}}. A variable's own value is never substituted. */
    String substitute(String text) {

        try {
            return new StringSubstitutor(this::lookUp)
                    .setVariablePrefixMatcher((chars, at, start, end) -> REFERENCE
                                    .matcher(CharBuffer.wrap(chars, at, end - at))
                                    .lookingAt()
                            ? 2
                            : 0)
                    .setDisableSubstitutionInValues(true)
                    .setEnableUndefinedVariableException(true)
                    .replace(text);
        } catch (IllegalArgumentException undefined) {
            throw new InvalidInputException("The variable " + lastReference + " is not set.");
        }
    }

    /**
     * Rejects unknown variables that begin like a section's, or are close to a key's. Others are ignored: Kubernetes
     * sets FERMATA_SERVICE_HOST for a service named fermata. Short names are close to too many to be compared.
     */
    void rejectMisspelt() {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        for (String name : new TreeSet<>(values.keySet())) {
            if (name.startsWith(PREFIX)
                    && !known.contains(name)
                    && (sections.stream().anyMatch(name::startsWith)
                            || known.stream()
                                    .anyMatch(right -> right.length() > "FERMATA_TOKEN".length()
                                            && distance.apply(name, right) <= MAX_TYPOS))) {
                throw new InvalidInputException(
                        "The variable " + name + " is not known." + Text.didYouMean(name, known));
            }
        }
    }

    private @Nullable String lookUp(String reference) {
        lastReference = reference;
        return get(reference).orElse(null);
    }
}
