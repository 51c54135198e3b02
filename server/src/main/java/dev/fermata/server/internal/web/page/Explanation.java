package dev.fermata.server.internal.web.page;

/** The whole content of an error page, or of another page that says one thing. */
public record Explanation(String title, String detail) {}
