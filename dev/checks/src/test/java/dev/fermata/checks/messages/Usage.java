package dev.fermata.checks.messages;

import java.util.List;

/**
 * One call of {@code text(code, arguments)}.
 *
 * @param codes every code that the call can have, with {@link #ANY} for a part that is known only at run time
 * @param isNumber has one element for each argument
 */
record Usage(String location, List<String> codes, List<Boolean> isNumber) {
    static final String ANY = "*";

    static boolean matches(String code, Entry entry) {
        int unknown = code.indexOf(ANY);
        return unknown < 0
                ? entry.code().equals(code)
                : unknown > 0 && entry.code().startsWith(code.substring(0, unknown));
    }

    boolean uses(Entry entry) {
        return codes.stream().anyMatch(code -> matches(code, entry));
    }
}
