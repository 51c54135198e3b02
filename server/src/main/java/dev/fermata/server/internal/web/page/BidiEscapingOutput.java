package dev.fermata.server.internal.web.page;

import dev.fermata.internal.text.Text;
import gg.jte.TemplateOutput;
import gg.jte.html.OwaspHtmlTemplateOutput;
import org.jspecify.annotations.Nullable;

/** Spells out direction overrides in all text that is shown. What a form posts back stays as it is. */
final class BidiEscapingOutput extends OwaspHtmlTemplateOutput {
    private boolean isShown = true;

    BidiEscapingOutput(TemplateOutput output) {
        super(output);
    }

    @Override
    public void setContext(String tag, @Nullable String attribute) {
        super.setContext(tag, attribute);
        isShown = attribute == null ? !"textarea".equals(tag) : attribute.equals("title");
    }

    @Override
    public void writeUserContent(@Nullable String value) {
        if (value != null) {
            super.writeUserContent(isShown ? Text.escapeBidi(value) : value);
        }
    }
}
