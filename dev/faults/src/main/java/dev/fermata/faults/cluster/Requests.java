package dev.fermata.faults.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Classifies one connection's messages. A prepared statement is asked for by name, so the names are kept. */
final class Requests {
    enum Kind {
        COMMIT,
        /** A write to the history, which every transition makes. */
        TRANSITION,
        WRITE,
        OTHER
    }

    private static final Pattern COMMIT = Pattern.compile("(?i)\\s*commit[\\s;]*");
    private static final Pattern HISTORY = Pattern.compile("insert into \\S+\\.\"history\"");
    private static final Pattern WRITE =
            Pattern.compile("(?i)\\b(insert into|delete from|update \\S+(\\s+as \\S+)?\\s+set)\\b");

    private final Map<String, Kind> prepared = new HashMap<>();

    /** Takes every message after the start-up. Only a Query or a Bind is about to run something. */
    Kind read(byte type, byte[] body) {
        switch (type) {
            case 'Q' -> {
                return kindOf(textAt(body, 0));
            }
            case 'B' -> {
                return prepared.getOrDefault(secondText(body), Kind.OTHER);
            }
            case 'P' -> prepared.put(textAt(body, 0), kindOf(secondText(body)));
            default -> {}
        }
        return Kind.OTHER;
    }

    static String textAt(byte[] body, int start) {
        int end = start;
        while (body[end] != 0) {
            end++;
        }
        return new String(body, start, end - start, ISO_8859_1);
    }

    private static String secondText(byte[] body) {
        return textAt(body, textAt(body, 0).length() + 1);
    }

    private static Kind kindOf(String sql) {
        if (COMMIT.matcher(sql).matches()) {
            return Kind.COMMIT;
        }
        if (HISTORY.matcher(sql).find()) {
            return Kind.TRANSITION;
        }
        return WRITE.matcher(sql).find() ? Kind.WRITE : Kind.OTHER;
    }
}
