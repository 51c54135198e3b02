package dev.fermata.server.internal.web.page;

import dev.fermata.error.Localizable;

/** The content of an error page, or of another page with only a message. */
public record Explanation(Localizable title, Localizable detail) {}
