package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
import dev.fermata.error.TooLargeException;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.http.UrlParts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.util.MultiMap;

/** The fields of a posted form or of a query. A field that was left blank counts as missing. */
public final class FormValues {
    public static final FormValues NONE = new FormValues(new MultiMap<>());

    private static final int MAX_FIELDS = 5_000;

    private final MultiMap<String> values;

    private FormValues(MultiMap<String> values) {
        this.values = values;
    }

    public static FormValues parse(String encoded) {
        if (CharMatcher.is('&').countIn(encoded) >= MAX_FIELDS) {
            throw new TooLargeException(Localizable.text("page.form.tooManyFields", MAX_FIELDS));
        }
        MultiMap<String> values = new MultiMap<>();
        UrlParts.decode(
                encoded,
                Localizable.text("page.form.notEncoded"),
                (name, value) -> values.add(name, value.replace("\r\n", "\n")));
        return new FormValues(values);
    }

    /** Whether the field was sent, even if blank. */
    public boolean has(String name) {
        return values.containsKey(name);
    }

    /** Exactly what was typed, or the empty text. */
    public String typed(String name) {
        return all(name).stream().findFirst().orElse("");
    }

    public List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    public Optional<String> text(String name) {
        return Optional.of(typed(name).strip()).filter(text -> !text.isEmpty());
    }

    /** Refuses a blank field, naming it by its label. */
    public String required(String name, Localizable label) {
        return text(name).orElseThrow(() -> missing(label));
    }

    public Instant requiredTime(String name, Localizable label) {
        return time(name).orElseThrow(() -> missing(label));
    }

    public <E extends Enum<E>> Optional<E> word(String name, Class<E> type) {
        return text(name).map(text -> EnumNames.parse(type, text));
    }

    /** Reads a date and time in the zone that the page's script puts into each form, or else in UTC. */
    public Optional<Instant> time(String name) {
        try {
            ZoneId zone = text("zone").map(ZoneId::of).orElse(ZoneOffset.UTC);
            return text(name).map(text -> LocalDateTime.parse(text).atZone(zone).toInstant());
        } catch (DateTimeException e) {
            throw new InvalidInputException(Localizable.text("page.form.notATime", Text.quote(typed(name))));
        }
    }

    /** These fields as a query, with some of them replaced. */
    String with(Map<String, String> changes) {
        Map<String, String> fields = new LinkedHashMap<>();
        values.keySet().forEach(key -> fields.put(key, typed(key)));
        fields.putAll(changes);
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> Format.inUrl(field.getKey()) + "=" + Format.inUrl(field.getValue()))
                .collect(joining("&", "?", ""));
    }

    private static InvalidInputException missing(Localizable label) {
        return new InvalidInputException(Localizable.text("page.form.fillIn", label));
    }
}
