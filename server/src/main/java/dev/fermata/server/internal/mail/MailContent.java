package dev.fermata.server.internal.mail;

import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Html;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What one mail says, whatever its form.
 *
 * @param topic the subject's first words
 * @param action the words on the link
 */
public record MailContent(
        String topic,
        String title,
        List<String> sentences,
        List<Remark> remarks,
        String action,
        String link,
        String footer) {
    private static final int TITLE_IN_SUBJECT = 150;

    /** What could start a line. */
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    /** Something that a person wrote. */
    public record Remark(String author, String text) {}

    /** The quotation marks get the whole header encoded, so a title that looks like an encoded word stays as it is. */
    public String subject() {
        return topic + ": “" + Text.fit(oneLine(title), TITLE_IN_SUBJECT) + "”";
    }

    String asText() {
        StringBuilder text = new StringBuilder(topic + ": “" + oneLine(title) + "”\n\n");
        sentences.forEach(sentence -> text.append(oneLine(sentence)).append('\n'));
        for (Remark remark : remarks) {
            text.append('\n').append(oneLine(remark.author())).append(" wrote:\n");
            remark.text().lines().forEach(line -> text.append("> " + oneLine(line) + "\n"));
        }
        return (text + "\n" + action + ":\n" + link + "\n\n" + oneLine(footer) + "\n").replace("\n", "\r\n");
    }

    String asHtml() {
        return Html.fill("mail/mail", Map.of("mail", this));
    }

    /** Leaves the link out. */
    @Override
    public String toString() {
        return topic;
    }

    private static String oneLine(String text) {
        return Text.escapeBidi(BREAKS.matcher(text).replaceAll(" "));
    }
}
