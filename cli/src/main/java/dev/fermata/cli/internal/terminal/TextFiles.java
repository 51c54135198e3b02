package dev.fermata.cli.internal.terminal;

import com.google.common.io.CharStreams;
import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads text as editors and shells save it: UTF-8, or UTF-16 with a byte-order mark. */
public final class TextFiles {
    private static final int MAX_MEBIBYTES = 2;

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
        byte[] bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
        if (bytes.length > MAX_MEBIBYTES << 20) {
            throw new InvalidInputException(name + " is larger than the limit of " + MAX_MEBIBYTES + " MiB.");
        }
        try {
            String text = CharStreams.toString(new UnicodeReader(new ByteArrayInputStream(bytes)));
            // UTF-16 without a byte-order mark is valid UTF-8, with a NUL after each letter.
            if (text.indexOf(0) < 0) {
                return text;
            }
        } catch (CharacterCodingException ignored) {
            // Reported below.
        }
        throw new InvalidInputException(name + " is not UTF-8 text. Save it as UTF-8.");
    }
}
