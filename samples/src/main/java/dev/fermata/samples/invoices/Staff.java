package dev.fermata.samples.invoices;

import static dev.fermata.identity.Assignees.group;

import dev.fermata.identity.Assignees;
import dev.fermata.identity.Directory;
import java.util.List;
import java.util.Map;

/** The company's people. A real one would implement {@link Directory} on its LDAP server or its HR system. */
final class Staff {
    static final Directory DIRECTORY = Directory.of(Map.of(
            "owners-of-plant", List.of("olga"),
            "owners-of-accounts", List.of("fay"),
            "owners-of-strategy", List.of("eve"),
            "controllers", List.of("carl", "cora"),
            "finance", List.of("fay", "finn"),
            "treasury", List.of("tess"),
            "executives", List.of("ed", "emma", "eve"),
            "board", List.of("bea", "bo")));

    private Staff() {}

    static Assignees ownerOf(Invoice invoice) {
        return group("owners-of-" + invoice.costCentre());
    }
}
