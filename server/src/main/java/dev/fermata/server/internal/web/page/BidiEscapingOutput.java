package dev.fermata.server.internal.web.page;

import dev.fermata.internal.text.Text;
import gg.jte.TemplateOutput;
import gg.jte.html.OwaspHtmlTemplateOutput;
import org.jspecify.annotations.Nullable;

/** Escapes Unicode bidi controls in all visible text. Values that a form posts back stay as they are. */
final class BidiEscapingOutput extends OwaspHtmlTemplateOutput {
    private boolean isVisible = true;

    BidiEscapingOutput(TemplateOutput output) {
        super(output);
    }

    @Override
    public void setContext(String tag, @Nullable String attribute) {
        super.setContext(tag, attribute);
        isVisible = attribute == null ? !"textarea".equals(tag) : attribute.equals("title");
    }

    @Override
    public void writeUserContent(@Nullable String value) {
        if (value != null) {
            super.writeUserContent(isVisible ? Text.escapeBidi(value) : value);
        }
    }
}
