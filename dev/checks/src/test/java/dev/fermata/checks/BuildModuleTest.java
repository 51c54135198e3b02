package dev.fermata.checks;

import static dev.fermata.testsupport.Repository.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fermata.testsupport.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No module may escape the checks. */
class BuildModuleTest {
    @Test
    void everyFolderWithAPomIsKnown() throws IOException {
        try (Stream<Path> folders = Files.walk(ROOT, 2)) {
            assertThat(folders.filter(folder -> !folder.equals(ROOT) && Files.exists(folder.resolve("pom.xml"))))
                    .isNotEmpty()
                    .isSubsetOf(Repository.modules());
        }
    }

    /** The checks read class files, which would be missing or stale if Maven built this module first. */
    @Test
    void thisModuleDependsOnEveryModuleWithCode() {
        String pom = Repository.read(ROOT.resolve("dev/checks/pom.xml"));

        assertThat(BuildModule.withCode())
                .isNotEmpty()
                .allSatisfy(module -> assertThat(pom).contains("<artifactId>fermata-" + module.name() + "<"));
    }

    @Test
    void aModuleThatIsNotCompiledFailsTheChecks(@TempDir Path folder) throws IOException {
        Files.createDirectories(folder.resolve("target/classes"));

        assertThatThrownBy(new BuildModule(folder)::classes).hasMessageContaining("has not been compiled");
    }
}
