package dev.fermata.server.internal.web.page;

import com.google.common.base.Splitter;
import dev.fermata.error.Localizable;
import dev.fermata.identity.Role;
import dev.fermata.server.Caller;
import gg.jte.Content;
import gg.jte.TemplateOutput;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every template gets besides its own page: the reader, the address and the texts.
 *
 * @param caller null without a session
 * @param csrf the token that the template {@code csrf} puts into each form
 */
public record PageFrame(
        @Nullable Caller caller,
        String csrf,
        String path,
        FormValues query,
        @Nullable Banner banner) {
    private static final char MARK = '\0';

    /** A text of the message catalogue. See {@link #text(Localizable)}. */
    public Content text(String code, Object... arguments) {
        return text(Localizable.text(code, arguments));
    }

    /** All words on a page come from here. The text is escaped, except for arguments that are template content. */
    public Content text(Localizable text) {
        return text.arguments().stream().anyMatch(Content.class::isInstance)
                ? output -> writeWithMarkup(text, output)
                : output -> output.writeUserContent(translate(text));
    }

    public boolean isAdmin() {
        return caller != null && caller.actor().hasRole(Role.ADMIN);
    }

    /** This page's address, with one parameter changed. An empty value removes it. */
    public String with(String parameter, String value) {
        return path + query.with(Map.of(parameter, value));
    }

    /** Like {@link #with}, but also drops the cursor, which does not fit a changed filter. */
    public String firstPageWith(String filter, String value) {
        return path + query.with(Map.of(filter, value, "cursor", ""));
    }

    /** The one place that chooses the reader's language. */
    String translate(Localizable text) {
        return text.toString();
    }

    /** Formats the pattern with marks in place of the arguments, so that no user's value can pass for a mark. */
    private void writeWithMarkup(Localizable text, TemplateOutput output) {
        List<@Nullable Object> arguments = text.arguments();
        Object[] marks = new Object[arguments.size()];
        Arrays.setAll(marks, i -> arguments.get(i) instanceof Number number ? number : "" + MARK + i + MARK);
        List<String> parts = Splitter.on(MARK).splitToList(translate(Localizable.text(text.code(), marks)));
        for (int i = 0; i < parts.size(); i++) {
            Object part = i % 2 == 0 ? parts.get(i) : arguments.get(Integer.parseInt(parts.get(i)));
            if (part instanceof Content content) {
                content.writeTo(output);
            } else {
                output.writeUserContent(part instanceof Localizable nested ? translate(nested) : String.valueOf(part));
            }
        }
    }
}
