package dev.fermata.server.internal.web.page;

import static dev.fermata.error.Localizable.text;
import static org.assertj.core.api.Assertions.assertThat;

import gg.jte.Content;
import gg.jte.output.StringOutput;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PageFrameTest {
    private static final Content BOLD = output -> output.writeContent("<b>bold</b>");

    private final PageFrame frame = new PageFrame(null, "", "/", FormValues.NONE, null);

    @Test
    void aUsersValueIsEscapedForItsPlace() {
        assertThat(html(frame.text("inbox.table.tick", "<i>\u202E"), null)).isEqualTo("Tick &lt;i&gt;\\u202e");
        assertThat(html(frame.text("inbox.table.tick", "\" x"), "aria-label")).isEqualTo("Tick &#34; x");
    }

    @Test
    void onlyAnArgumentThatIsTemplateContentIsMarkup() {
        assertThat(html(frame.text("inbox.substitutes.pair", BOLD, "<i>{0}\0" + "0\0"), null))
                .isEqualTo("<b>bold</b> for &lt;i&gt;{0}\0" + "0\0");
        assertThat(html(frame.text("inbox.substitutes.pair", text("label.group", "<i>"), BOLD), null))
                .isEqualTo("the group &lt;i&gt; for <b>bold</b>");
    }

    @Test
    void aPluralWorksBesideMarkup() {
        assertThat(html(frame.text("inbox.approvalsMissing", BOLD, 2), null))
                .isEqualTo("<b>bold</b> It needs 2 more approvals.");
    }

    private static String html(Content content, @Nullable String attribute) {
        StringOutput html = new StringOutput();
        BidiEscapingOutput output = new BidiEscapingOutput(html);
        output.setContext("p", attribute);
        content.writeTo(output);
        return html.toString();
    }
}
