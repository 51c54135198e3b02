package dev.fermata.server.internal.web.display;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.Localizable;
import dev.fermata.identity.Assignees;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.suspension.Quorum;
import java.util.List;
import java.util.stream.Stream;

/** Texts for values that several pages show. */
public final class Labels {
    private Labels() {}

    /** For a user's value, where a text of the catalogue could also stand. */
    public static Localizable verbatim(String value) {
        return text("label.verbatim", value);
    }

    public static Localizable yesOrNo(boolean value) {
        return value ? text("label.yes") : text("label.no");
    }

    public static Localizable people(Assignees people) {
        return list(Stream.concat(
                        people.users().stream().map(Labels::verbatim),
                        people.groups().stream().map(group -> text("label.group", group)))
                .toList());
    }

    public static Localizable quorum(Quorum quorum) {
        return text("label.quorum." + EnumNames.of(quorum.kind()), quorum.people());
    }

    /** Splits the list in halves, so that a long one nests only a few levels deep. */
    private static Localizable list(List<Localizable> items) {
        if (items.size() < 2) {
            return items.isEmpty() ? Localizable.EMPTY : items.get(0);
        }
        int half = items.size() / 2;
        return text("label.list", list(items.subList(0, half)), list(items.subList(half, items.size())));
    }
}
