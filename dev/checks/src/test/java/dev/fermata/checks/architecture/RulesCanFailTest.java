package dev.fermata.checks.architecture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles code that breaks every rule, and sees each rule catch it. */
class RulesCanFailTest {
    /** The body of a class named Planted, by its package under dev.fermata. */
    private static final Map<String, String> PLANTED = Map.of(
            "internal.text", "dev.fermata.internal.later.Planted above;",
            "internal.workflow.definition", "dev.fermata.internal.execution.transition.Planted above;",
            "internal.execution.transition", """
                    dev.fermata.internal.later.Planted above;
                    dev.fermata.internal.workflow.definition.ConditionNode<String> condition;
                    java.sql.Connection connection;
                    Thread thread;
                    java.util.function.Supplier<Object> clock = java.time.Instant::now;""",
            "internal.later", "dev.fermata.internal.execution.transition.Planted below; org.jooq.Query query;",
            "samples.later", "dev.fermata.internal.later.Planted peek;",
            "later", """
                    public record Point(int x) {}
                    sealed interface Shape {}
                    record Dot() implements Shape {}
                    record Line() implements Shape {}
                    record Box() implements Shape {}
                    int size(Shape s) { return s instanceof Dot ? 0 : s instanceof Line ? 1 : s instanceof Box ? 2 : 3; }
                    public java.util.List<? extends dev.fermata.internal.later.Planted> leak() { return null; }
                    protected void schedule(org.quartz.Trigger[] triggers) {}""");

    private static JavaClasses planted;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        List<String> javac =
                new ArrayList<>(List.of("-proc:none", "--release", "17", "-cp", System.getProperty("java.class.path")));
        for (Map.Entry<String, String> entry : PLANTED.entrySet()) {
            Path file = Files.createDirectory(folder.resolve(entry.getKey())).resolve("Planted.java");
            Files.writeString(
                    file,
                    "package dev.fermata.%s; public class Planted { %s }".formatted(entry.getKey(), entry.getValue()));
            javac.add(file.toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();
        planted = new ClassFileImporter().importPath(folder);
    }

    static Stream<Arguments> breaches() {
        return Stream.of(
                arguments(Rules.ENGINE_KNOWS_NO_DATABASE_OR_WEB_LIBRARY, "org.jooq.Query"),
                arguments(Rules.FOUNDATION_KNOWS_NOTHING_ABOVE_IT, "text.Planted.above"),
                arguments(Rules.DEFINITION_KNOWS_NO_TRANSITION_OR_RUNTIME, "definition.Planted.above"),
                arguments(Rules.TRANSITION_KNOWS_NO_RUNTIME, "transition.Planted.above"),
                arguments(Rules.TRANSITION_HAS_NO_IO_OR_THREADS, "Planted.connection"),
                arguments(Rules.TRANSITION_HAS_NO_IO_OR_THREADS, "Planted.thread"),
                arguments(Rules.TRANSITION_READS_NO_CLOCK, "Instant.now"),
                arguments(Rules.TRANSITION_RUNS_NO_USER_CODE, "Planted.condition"),
                arguments(Rules.INTERNAL_PACKAGES_HAVE_NO_CYCLES, "Cycle detected"),
                arguments(Rules.SAMPLES_USE_NOTHING_INTERNAL, "Planted.peek"),
                arguments(Rules.ADD_ONS_USE_ONLY_THE_SEAM, "dev.fermata.later.Planted.leak()"),
                arguments(Rules.NO_INSTANCEOF_CHAINS, "tests a Shape for [Box, Dot, Line]"),
                arguments(Rules.PUBLIC_TYPES_ARE_NOT_RECORDS, "Planted$Point"),
                arguments(Rules.PUBLIC_SIGNATURES_EXPOSE_NO_INTERNALS, "exposes dev.fermata.internal.later.Planted"),
                arguments(Rules.PUBLIC_SIGNATURES_EXPOSE_NO_INTERNALS, "exposes org.quartz.Trigger"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("breaches")
    void aPlantedBreachIsCaught(ArchRule rule, String finding) {
        assertThatThrownBy(() -> rule.check(planted)).hasMessageContaining(finding);
    }

    @Test
    void theModuleRuleWouldNoticeDependenciesThatPointTheOtherWay() {
        assertThat(Modules.usesAgainst((user, used) -> Modules.mayUse(used, user)))
                .anyMatch(use -> use.contains("PostgresStore> extends interface <dev.fermata.Store>"));
    }
}
