package dev.fermata.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as editors and shells save it: UTF-8, or UTF-16 with a byte-order mark. */
public final class TextFiles {
    private static final int MOST_MEBIBYTES = 2;

    private TextFiles() {}

    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (NoSuchFileException e) {
            throw new InvalidInputException("There is no file " + file + ".");
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read " + file + ": " + Text.describe(e));
        }
    }

    public static String read(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes((MOST_MEBIBYTES << 20) + 1);
        if (bytes.length > MOST_MEBIBYTES << 20) {
            throw new InvalidInputException(name + " is larger than the limit of " + MOST_MEBIBYTES + " MiB.");
        }
        int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        boolean wide = mark == 0xFEFF || mark == 0xFFFE;
        try {
            String text = (wide ? StandardCharsets.UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            if (text.indexOf(0) < 0) {
                return CharMatcher.is('\uFEFF').trimLeadingFrom(text);
            }
        } catch (CharacterCodingException e) {
            throw notUtf8(name);
        }
        throw notUtf8(name);
    }

    private static InvalidInputException notUtf8(String name) {
        return new InvalidInputException(name + " is not UTF-8 text. Save it as UTF-8.");
    }
}
