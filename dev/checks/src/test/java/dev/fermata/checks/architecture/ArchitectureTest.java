package dev.fermata.checks.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static dev.fermata.checks.architecture.Modules.CLASSES;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import dev.fermata.testsupport.Repository;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private final JavaClasses engine =
            CLASSES.that(describe("are in the engine", type -> Modules.of(type).equals("engine")));

    private final JavaClasses published =
            CLASSES.that(describe("are published", type -> Modules.isPublished(Modules.of(type))));

    /** The rules read the modules' class files, so one that is built later would escape them. */
    @Test
    void everyPublishedModuleIsBuiltBeforeTheseRulesRun() {
        String pom = Repository.read(Repository.ROOT.resolve("pom.xml"));
        Stream<String> afterSamples = Pattern.compile("<module>(.+)</module>")
                .matcher(pom.substring(pom.indexOf("<module>samples<")))
                .results()
                .map(match -> match.group(1));

        assertThat(afterSamples)
                .as("the modules that pom.xml lists from samples on")
                .noneMatch(Modules::isPublished);
    }

    @Test
    void modulesDependOneWay() {
        assertThat(Modules.usesAgainst(Modules::mayUse)).isEmpty();
    }

    @Test
    void theEngineKnowsNoDatabaseOrWebLibrary() {
        Rules.ENGINE_KNOWS_NO_DATABASE_OR_WEB_LIBRARY.check(engine);
    }

    @Test
    void theRuntimeKnowsTransitionsWhichKnowDefinitionsAndNeverTheReverse() {
        Rules.FOUNDATION_KNOWS_NOTHING_ABOVE_IT.check(engine);
        Rules.DEFINITION_KNOWS_NO_TRANSITION_OR_RUNTIME.check(engine);
        Rules.TRANSITION_KNOWS_NO_RUNTIME.check(engine);
    }

    @Test
    void transitionsArePure() {
        Rules.TRANSITION_HAS_NO_IO_OR_THREADS.check(engine);
        Rules.TRANSITION_READS_NO_CLOCK.check(engine);
        Rules.TRANSITION_RUNS_NO_USER_CODE.check(engine);
    }

    @Test
    void internalPackagesHaveNoCycles() {
        Rules.INTERNAL_PACKAGES_HAVE_NO_CYCLES.check(CLASSES);
    }

    @Test
    void samplesUseNothingInternal() {
        Rules.SAMPLES_USE_NOTHING_INTERNAL.check(CLASSES);
    }

    @Test
    void publicSignaturesHideTheWorks() {
        Rules.PUBLIC_SIGNATURES_HIDE_THE_WORKS.check(published);
    }

    @Test
    void publicTypesAreNotRecords() {
        Rules.PUBLIC_TYPES_ARE_NOT_RECORDS.check(published);
    }
}
