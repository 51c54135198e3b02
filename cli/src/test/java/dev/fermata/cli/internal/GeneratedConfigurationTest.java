package dev.fermata.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import dev.fermata.testsupport.EdgeCaseGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spoils the manual's examples, a little at a time. {@code fermata check} connects to nothing. */
class GeneratedConfigurationTest {
    private static final Pattern VALUE =
            Pattern.compile("(?m)(?<=\\w: )(\"[^\"\\n]*\"|[^\\s,{}\\[\\]#&*][^\\n,{}#]*(?=[,}]|$| #))");
    private static final List<String> YAML = List.of(
            "",
            "~",
            "[]",
            "{}",
            "[~]",
            "[[a]]",
            "{? [a]: b}",
            "*nowhere",
            "&a [*a]",
            "&a {<<: *a}",
            "{<<: 1}",
            "!!binary x",
            "!!set {a}",
            "!other x",
            ".nan",
            ".inf",
            "0x1F",
            "0o17",
            "1_000",
            "|\n",
            "'${'",
            "'${}'",
            "'${UNSET}'",
            "---");

    @TempDir
    Path directory;

    @Test
    void aSpoiltFileIsAcceptedOrRefusedWithAMessage() throws IOException {
        Shell shell = Shell.in(directory).withShopJar();
        Files.move(
                directory.resolve("shop.jar"),
                Files.createDirectories(directory.resolve("workflows")).resolve("shop.jar"));
        String manual = String.join(
                "\n",
                Pattern.compile("(?s)```yaml\\R(.*?)```")
                        .matcher(Files.readString(Path.of("../docs/reference/command-line.md")))
                        .results()
                        .map(block -> block.group(1).replaceAll("\\$\\{\\w+}", "whsec_" + "c2VjcmV0".repeat(4)))
                        .toList());
        shell.configured(manual).run("check").expect(0);
        List<MatchResult> values = VALUE.matcher(manual).results().toList();
        assertThat(values).hasSizeGreaterThan(20);
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("configuration");

        for (int i = 0; i < EdgeCaseGenerator.cases(100); i++) {
            MatchResult value = edgeCaseGenerator.oneOf(values);
            String other = switch (edgeCaseGenerator.below(6)) {
                case 0 -> edgeCaseGenerator.oneOf(YAML);
                case 1 -> edgeCaseGenerator.json();
                case 2 -> edgeCaseGenerator.damage(value.group());
                default ->
                    EdgeCaseGenerator.quoted(edgeCaseGenerator.insteadOf(
                            value.group().replace("\"", "").strip()));
            };
            String file = manual.substring(0, value.start()) + other + manual.substring(value.end());
            Files.write(
                    directory.resolve("fermata.yaml"),
                    (edgeCaseGenerator.oneIn(5) ? edgeCaseGenerator.damage(file) : file).getBytes(UTF_8));

            Shell.Ended check = shell.run("check");

            assertThat(check.code())
                    .as("%s instead of %s: %s", other, value.group(), check.err())
                    .isIn(0, 2);
            assertThat(check.err()).doesNotContain("Exception", "c2VjcmV0".repeat(2));
        }
    }

    @Test
    void aValueThatIsAcceptedIsReadAsItWasWritten() throws IOException {
        EdgeCaseGenerator edgeCaseGenerator = new EdgeCaseGenerator("ports");
        Shell shell = Shell.in(directory);
        for (int i = 0; i < EdgeCaseGenerator.cases(30); i++) {
            String port = edgeCaseGenerator.insteadOf(String.valueOf(edgeCaseGenerator.below(70_000)));

            Shell.Ended check = shell.configured("http: {port: " + EdgeCaseGenerator.quoted(port) + "}")
                    .run("check", "--json");

            if (check.code() == 0) {
                assertThat(check.text("/listensOn"))
                        .isEqualTo("127.0.0.1:"
                                + Integer.parseInt(CharMatcher.whitespace().trimFrom(port)));
            } else {
                check.expect(2, "port");
            }
        }
    }
}
