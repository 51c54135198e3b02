package dev.fermata.server.internal.web.page;

import dev.fermata.error.Localizable;

/** The result of an action, shown at the top of a page. */
public record Banner(Localizable text, boolean isProblem) {
    public static Banner success(Localizable text) {
        return new Banner(text, false);
    }

    public static Banner problem(Localizable text) {
        return new Banner(text, true);
    }
}
