package dev.fermata.server.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.testsupport.EdgeCaseGenerator;
import java.net.URLEncoder;
import java.util.Base64;

/** Puts generated text into addresses and forms. */
public final class Urls {
    private Urls() {}

    /** Half a surrogate pair becomes the bytes that a careless encoder makes of it, which are not UTF-8. */
    public static String encode(String text) {
        return URLEncoder.encode(text.replaceAll("\\p{Cs}", "\ue000"), UTF_8)
                .replace("%EE%80%80", "%ED%A0%80")
                .replace("+", "%20");
    }

    /** The cursor with one of the words inside it changed, or damaged from outside. */
    public static String forged(String cursor, EdgeCaseGenerator edgeCaseGenerator) {
        if (cursor.isEmpty() || edgeCaseGenerator.oneIn(5)) {
            return encode(edgeCaseGenerator.damage(cursor));
        }
        String[] words = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split(" ");
        int changed = 1 + edgeCaseGenerator.below(words.length - 1);
        words[changed] = edgeCaseGenerator.insteadOf(words[changed]);
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(String.join(" ", words).getBytes(UTF_8));
    }
}
