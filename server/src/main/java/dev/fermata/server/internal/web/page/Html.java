package dev.fermata.server.internal.web.page;

import dev.fermata.server.internal.http.Reply;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Header;
import java.util.Map;

/** Renders the jte templates, which escape each value according to its HTML context. */
public final class Html {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(
            null, ContentType.Html, Html.class.getClassLoader(), "dev.fermata.server.internal.web.templates");

    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
                    + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private Html() {}

    public static String fill(String template, Map<String, Object> parameters) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", parameters, new BidiEscapingOutput(html));
        return html.toString();
    }

    static Reply render(int status, String template, PageFrame frame, Object page) {
        String html = fill(template, Map.of("frame", frame, "page", page));
        return Reply.of(status, "text/html; charset=utf-8", html)
                .withHeader(Header.CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY)
                .withHeader(Header.REFERRER_POLICY, "strict-origin")
                .withHeader(Header.CROSS_ORIGIN_OPENER_POLICY, "same-origin");
    }
}
