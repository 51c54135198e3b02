package dev.fermata.checks.docs;

import static dev.fermata.testsupport.Repository.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.testsupport.Repository;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial on this build's classes. {@code dev/consumer/try-tutorial} does so with its POM and Maven. */
class TutorialSlowTest {
    private static final Path PROJECT = ROOT.resolve("dev/consumer/tutorial");

    private static final Pattern COMMAND = Pattern.compile("(?ms)^```console\\n\\$ shop ([^\\n]+)\\n(.*?)^```");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private final String page = Repository.read(ROOT.resolve("docs/tutorial.md"));

    @TempDir
    Path folder;

    @Test
    void eachCommandPrintsWhatThePageShows() throws Exception {
        List<MatchResult> commands = COMMAND.matcher(page).results().toList();
        compile();

        assertThat(commands).isNotEmpty().hasSize(page.split("(?m)^\\$ ", -1).length - 1);
        for (MatchResult command : commands) {
            assertThat(shop(command.group(1))).as("shop " + command.group(1)).isEqualTo(command.group(2));
        }
    }

    private void compile() {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", CLASS_PATH, "-d", folder.toString()));
        Repository.files(PROJECT.resolve("src"), ".java").forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));

        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    /** Runs the program in a JVM of its own, and returns its standard output. Newer JDKs warn on standard error. */
    private String shop(String arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "shop.Main"));
        command.addAll(List.of(arguments.split(" ", -1)));
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.environment().put("CLASSPATH", folder + File.pathSeparator + CLASS_PATH);

        Process process = builder.start();
        try {
            assertThat(process.waitFor(120, SECONDS)).as("The program ends").isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Repository.read(errors)).isZero();
        return Repository.read(output);
    }
}
