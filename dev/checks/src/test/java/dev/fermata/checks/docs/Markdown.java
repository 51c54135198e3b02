package dev.fermata.checks.docs;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds a page's links and anchors, as GitHub renders them. */
final class Markdown {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^[ \\t]*```.*?^[ \\t]*```");
    private static final Pattern CODE_SPAN = Pattern.compile("`[^`\\n]*`");
    private static final Pattern LINK = Pattern.compile("(?m)(?:]\\(|\\b(?:src|href)=\"|^\\[[^]\\n]+]: +)([^\\s)\"]+)");
    private static final Pattern SCHEME = Pattern.compile("[a-z]+:");
    private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} +(.+)$");

    private Markdown() {}

    /** The targets of links and images that have no scheme. */
    static List<String> relativeLinks(String page) {
        return LINK.matcher(CODE_SPAN.matcher(withoutCodeBlocks(page)).replaceAll(""))
                .results()
                .map(link -> link.group(1))
                .filter(target -> !SCHEME.matcher(target).lookingAt())
                .toList();
    }

    static Set<String> anchors(String page) {
        Set<String> anchors = new HashSet<>();
        HEADING.matcher(withoutCodeBlocks(page)).results().forEach(heading -> {
            String name = heading.group(1)
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("]\\([^)]*\\)|[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = name;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = name + "-" + repeat;
            }
        });
        return anchors;
    }

    private static String withoutCodeBlocks(String page) {
        return CODE_BLOCK.matcher(page).replaceAll("");
    }
}
