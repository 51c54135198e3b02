package dev.fermata.server.internal.mail;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.Localizable;
import dev.fermata.internal.text.Text;
import dev.fermata.server.internal.web.page.Html;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The content of one mail, for both its text and its HTML part.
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

    /** The characters that could start a new line. */
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    /** Something that a person wrote. */
    public record Remark(String author, String text) {
        public String heading() {
            return Localizable.text("mail.remarkBy", author).toString();
        }
    }

    /**
     * The quotation marks are not ASCII, which makes the library encode the whole header. So a title that looks like an
     * RFC 2047 encoded word is shown as it is.
     */
    public String subject() {
        return text("mail.subject", topic, Text.truncate(oneLine(title), TITLE_IN_SUBJECT))
                .toString();
    }

    String asText() {
        StringBuilder text = new StringBuilder(text("mail.subject", topic, oneLine(title)) + "\n\n");
        sentences.forEach(sentence -> text.append(oneLine(sentence)).append('\n'));
        for (Remark remark : remarks) {
            text.append('\n').append(oneLine(remark.heading())).append('\n');
            remark.text().lines().forEach(line -> text.append("> " + oneLine(line) + "\n"));
        }
        return (text + "\n" + action + ":\n" + link + "\n\n" + oneLine(footer) + "\n").replace("\n", "\r\n");
    }

    String asHtml() {
        return Html.fill("mail/mail", Map.of("mail", this));
    }

    /** Leaves out the link, which is a secret. */
    @Override
    public String toString() {
        return topic;
    }

    private static String oneLine(String text) {
        return Text.escapeBidi(BREAKS.matcher(text).replaceAll(" "));
    }
}
