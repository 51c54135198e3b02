package dev.fermata.server.internal.web.page;

/** A sentence or two at the top of a page about what an action came to. */
public record Banner(String text, boolean isProblem) {
    static final String COOKIE = "notice";

    public static Banner done(String text) {
        return new Banner(text, false);
    }

    public static Banner problem(String text) {
        return new Banner(text, true);
    }
}
