package dev.fermata.checks.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static dev.fermata.checks.architecture.Modules.CLASSES;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private final JavaClasses engine =
            CLASSES.that(describe("are in the engine", type -> Modules.of(type).equals("engine")));

    private final JavaClasses shipped =
            CLASSES.that(describe("are shipped", type -> Modules.isShipped(Modules.of(type))));

    /** After a rename, a rule about a package that is no longer there would pass on nothing. */
    @Test
    void everyPackageThatARuleNamesIsInUse() {
        Set<JavaClass> known = CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .flatMap(use -> Stream.of(use.getOriginClass(), use.getTargetClass()))
                .collect(toSet());

        assertThat(Rules.namedPackages())
                .allSatisfy(pattern -> assertThat(known.stream().anyMatch(resideInAPackage(pattern)))
                        .as("a class in %s", pattern)
                        .isTrue());
    }

    @Test
    void everyModuleThatARuleNamesExists() {
        Modules.MAY_USE.forEach((users, used) -> assertThat((users + "|" + used).split("\\|"))
                .allSatisfy(pattern -> assertThat(Modules.BY_NAME.keySet()).anyMatch(name -> name.matches(pattern))));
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
    void publicSignaturesExposeNoInternals() {
        Rules.PUBLIC_SIGNATURES_EXPOSE_NO_INTERNALS.check(shipped);
    }

    @Test
    void publicTypesAreNotRecords() {
        Rules.PUBLIC_TYPES_ARE_NOT_RECORDS.check(shipped);
    }

    @Test
    void addOnsReachTheEngineOnlyThroughItsSeam() {
        Rules.ADD_ONS_USE_ONLY_THE_SEAM.check(shipped.that(
                describe("are add-ons", type -> !Modules.of(type).matches("engine|persistence|adapters-.*"))));
    }

    @Test
    void sealedTypesAreNotDispatchedByInstanceof() {
        Rules.NO_INSTANCEOF_CHAINS.check(shipped);
    }
}
