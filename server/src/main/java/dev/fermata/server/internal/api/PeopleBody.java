package dev.fermata.server.internal.api;

import static dev.fermata.error.Localizable.text;
import static dev.fermata.server.internal.http.Fields.checked;
import static dev.fermata.server.internal.http.Fields.required;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Users and groups, as they were sent. */
record PeopleBody(@Nullable List<String> users, @Nullable List<String> groups) {
    static Assignees toAssignees(String path, @Nullable PeopleBody given) {
        PeopleBody people = required(path, given);
        return checked(path, () -> {
            Assignees named = Assignees.of(people.users(), people.groups());
            if (named.isEmpty()) {
                throw new InvalidInputException(text("approval.nobodyToAsk"));
            }
            return named;
        });
    }
}
