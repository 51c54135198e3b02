package dev.fermata.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MutationTest {
    private static final Path REPOSITORY = Path.of("../..");

    @ParameterizedTest
    @EnumSource
    void stillFindsItsCheckInTheEngineAndCompilesWithoutIt(Mutation mutation, @TempDir Path output) throws IOException {
        mutation.compile(REPOSITORY, output);

        assertThat(output).isDirectoryRecursivelyContaining("glob:**.class");
    }

    @ParameterizedTest
    @EnumSource
    void namesAPromiseThatIsChecked(Mutation mutation) throws IOException {
        String checks = Files.readString(Path.of("src/main/resources/dev/fermata/faults/check/checks.sql"));

        assertThat(checks).contains("-- " + mutation.promise() + ": ");
    }
}
