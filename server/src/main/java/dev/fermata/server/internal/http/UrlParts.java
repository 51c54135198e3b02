package dev.fermata.server.internal.http;

import dev.fermata.error.Localizable;
import dev.fermata.error.NotFoundException;
import dev.fermata.internal.text.Text;
import io.javalin.http.Context;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.UrlEncoded;

/** Reads ids and encoded fields strictly, for the API and the pages alike. */
public final class UrlParts {
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private UrlParts() {}

    /** {@link UUID#fromString} alone would also take "1-1-1-1-1". */
    public static Optional<UUID> findUuid(String text) {
        return Optional.of(text).filter(UUID_FORM.asMatchPredicate()).map(UUID::fromString);
    }

    /**
     * The path's {@code {id}}. A value that is not a UUID identifies nothing, so it is answered with 404.
     *
     * @param notFound is given the quoted value
     */
    public static UUID id(Context context, Function<String, Localizable> notFound) {
        String value = context.pathParam("id");
        return findUuid(value).orElseThrow(() -> new NotFoundException(notFound.apply(Text.quote(value))));
    }

    /** Refuses malformed input, which Javalin's own decoder would skip. */
    public static void decode(String encoded, Localizable ifMalformed, BiConsumer<String, String> eachField) {
        try {
            UrlEncoded.decodeUtf8To(encoded, 0, encoded.length(), eachField, false, false, false);
        } catch (IllegalArgumentException e) {
            throw new ProblemException(Problem.BAD_REQUEST, ifMalformed);
        }
    }
}
