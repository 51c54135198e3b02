package dev.fermata.internal.approval.ballot;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSortedSet;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares the ids of users and groups for rules that forbid or count. Providers and people spell one id in several
 * ways, so these rules ignore letter case, Unicode form, invisible characters and surrounding space. Rules that grant
 * compare exactly.
 */
public final class Identities {
    private static final Comparator<String> ORDER = Comparator.comparing(Identities::fold);

    /** Format characters, and the dot that remains when a Turkish dotted I is lower-cased. */
    private static final Pattern IGNORED = Pattern.compile("\\p{Cf}|(?<=i)\\x{307}");

    private Identities() {}

    public static String fold(String id) {
        String folded = id.toLowerCase(Locale.ROOT);
        if (!CharMatcher.ascii().matchesAllOf(id)) {
            // Going through upper case unifies letters that have two lower-case forms, such as ß and ss.
            folded = Normalizer.normalize(id, Normalizer.Form.NFKD)
                    .toLowerCase(Locale.ROOT)
                    .toUpperCase(Locale.ROOT)
                    .toLowerCase(Locale.ROOT);
            folded = Normalizer.normalize(IGNORED.matcher(folded).replaceAll(""), Normalizer.Form.NFKC);
        }
        return CharMatcher.whitespace().trimFrom(folded);
    }

    public static boolean same(String one, @Nullable String other) {
        return other != null && fold(one).equals(fold(other));
    }

    /** A set that stores one spelling of each id, and whose {@code contains} accepts any spelling. */
    public static Set<String> setOf(Collection<String> ids) {
        return ImmutableSortedSet.copyOf(ORDER, ids);
    }
}
