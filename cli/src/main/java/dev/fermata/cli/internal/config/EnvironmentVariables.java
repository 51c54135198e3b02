package dev.fermata.cli.internal.config;

import com.google.common.base.CaseFormat;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The environment, which overrides keys and fills in references to it. It remembers which names have a meaning. */
final class EnvironmentVariables {
    static final String PREFIX = "FERMATA";

    private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_]\\w*)(?::-([^}]*))?}");
    private static final int SLIP = 2;

    private final Map<String, String> values;
    private final Set<String> known =
            new TreeSet<>(Set.of("FERMATA_CONFIG", "FERMATA_URL", "FERMATA_TOKEN", "FERMATA_LOG_LEVEL"));
    private final Set<String> sections = new TreeSet<>();

    EnvironmentVariables(Map<String, String> values) {
        this.values = values;
    }

    static String nameOf(String section, String key) {
        return section + "_" + CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, key);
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

    String fillIn(String text) {
        return REFERENCE
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(
                        reference.group(1).isEmpty()
                                ? get(reference.group(2))
                                        .or(() -> Optional.ofNullable(reference.group(3)))
                                        .orElseThrow(() -> new InvalidInputException(
                                                "The variable " + reference.group(2) + " is not set."))
                                : reference.group().substring(1)));
    }

    /** Others are left alone: Kubernetes, for one, sets FERMATA_SERVICE_HOST for a service of that name. */
    void refuseMisspelt() {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        for (String name : new TreeSet<>(values.keySet())) {
            if (name.startsWith(PREFIX + "_")
                    && !known.contains(name)
                    && (sections.stream().anyMatch(name::startsWith)
                            || known.stream()
                                    .anyMatch(right -> right.length() > "FERMATA_TOKEN".length()
                                            && distance.apply(name, right) <= SLIP))) {
                throw new InvalidInputException(
                        "The variable " + name + " is not known." + Text.didYouMean(name, known));
            }
        }
    }
}
