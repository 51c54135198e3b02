package dev.fermata.postgres.internal.sql;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Searches text whatever its case. PostgreSQL's own ways follow the database's locale, where "I" may not be the capital
 * of "i" (Turkish), or only ASCII has cases (C).
 */
public final class CaseFolding {
    /** By folded code point, the others that fold to it. No later plane has letters with cases. */
    private static final ImmutableListMultimap<Integer, Integer> VARIANTS = Multimaps.index(
            IntStream.range(0, 0x20000).filter(c -> fold(c) != c).iterator(), CaseFolding::fold);

    private CaseFolding() {}

    /** Folds only those of the column's letters that could be part of a match. */
    public static Condition contains(Field<String> column, String sought) {
        int[] folded = sought.codePoints().map(CaseFolding::fold).toArray();
        StringBuilder from = new StringBuilder();
        StringBuilder to = new StringBuilder();
        IntStream.of(folded)
                .distinct()
                .forEach(letter -> VARIANTS.get(letter).forEach(variant -> {
                    from.appendCodePoint(variant);
                    to.appendCodePoint(letter);
                }));
        return DSL.condition(
                "strpos(translate({0}, {1}, {2}), {3}) > 0",
                column,
                DSL.val(from.toString()),
                DSL.val(to.toString()),
                DSL.val(new String(folded, 0, folded.length)));
    }

    private static int fold(int codePoint) {
        return Character.toLowerCase(Character.toUpperCase(codePoint));
    }
}
