package dev.fermata.checks.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.codeUnits;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.ConditionEvents;
import com.tngtech.archunit.lang.SimpleConditionEvent;
import dev.fermata.event.Listener;
import dev.fermata.internal.background.JobHealth;
import dev.fermata.internal.background.Threads;
import dev.fermata.internal.background.lease.LeasedItem;
import java.time.Clock;
import java.util.Set;
import java.util.Timer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The directions in which code may depend. Where it can, a rule lists what is allowed, so that a new package or module
 * falls under it unasked.
 */
final class Rules {
    private static final String BALLOT = "..internal.approval.ballot..";
    private static final String DEFINITION = "..internal.workflow.definition..";
    private static final String TRANSITION = "..internal.execution.transition..";

    private static final String SAMPLES = "dev.fermata.samples..";
    private static final String WORKFLOW_API = "dev.fermata.workflow..";
    private static final String JOOQ_SCHEMA = "..postgres.internal.schema..";

    /** Helpers and plain data, which every other package may use. */
    private static final String[] FOUNDATION = {
        "..internal.text..",
        "..internal.json..",
        "..internal.approval.form..",
        "..internal.event.data..",
        "..internal.addon.shared.."
    };

    private static final String[] STORAGE_AND_WEB_LIBRARIES = {
        "org.jooq..", "com.zaxxer..", "org.flywaydb..", "io.javalin..", "org.eclipse.jetty.."
    };

    private static final String[] CLIENT_LIBRARIES = {"org.postgresql..", "software.amazon..", "com.azure.."};

    /** What add-ons may use of the engine's internal packages. */
    private static final String[] ADD_ON_SEAM = {
        "dev.fermata.internal.addon..",
        "dev.fermata.internal.text..",
        "dev.fermata.internal.json..",
        "dev.fermata.internal.event.data.."
    };

    private static final DescribedPredicate<JavaClass> ADD_ON_UTILITIES = belongToAnyOf(Threads.class, JobHealth.class);

    private static final String QUARTZ = "org.quartz..";

    private static final DescribedPredicate<JavaClass> INTERNAL = resideInAPackage("dev.fermata..internal..");

    /** jOOQ's classes for the schema and its tables, which refer to each other. */
    private static final DescribedPredicate<JavaClass> GENERATED = resideInAPackage(JOOQ_SCHEMA);

    private static final DescribedPredicate<JavaClass> HIDDEN =
            INTERNAL.or(resideInAnyPackage(STORAGE_AND_WEB_LIBRARIES)).or(resideInAPackage(QUARTZ));

    private static final DescribedPredicate<JavaClass> PROMISED = describe(
            "are promised to users",
            type -> isReachable(type)
                    && !INTERNAL.test(type)
                    && !resideInAPackage(SAMPLES).test(type));

    private static final DescribedPredicate<JavaClass> IMPURE = resideInAnyPackage(
                    "java.io..",
                    "java.nio.file..",
                    "java.nio.channels..",
                    "java.net..",
                    "java.sql..",
                    "javax.sql..",
                    "java.util.concurrent..",
                    "org.slf4j..",
                    QUARTZ,
                    "com.google.inject..")
            .or(belongToAnyOf(System.class, Runtime.class, Thread.class, ThreadLocal.class, Clock.class, Timer.class))
            .or(assignableTo(RandomGenerator.class));

    private static final DescribedPredicate<JavaAccess<?>> CLOCK_OR_CHANCE = describe(
            "reads a clock or draws a random value",
            access -> access.getTargetOwner().getPackageName().startsWith("java.")
                    && Set.of("now", "random", "randomUUID").contains(access.getName()));

    /** User code is what the workflow package declares, and any node that is more than plain data holds some. */
    private static final DescribedPredicate<JavaClass> USER_CODE = resideInAPackage(WORKFLOW_API)
            .or(resideInAPackage(DEFINITION).and(describe("hold user code", Rules::holdsUserCode)))
            .or(describe("are listeners", type -> type.isEquivalentTo(Listener.class)));

    static final ArchRule ENGINE_KNOWS_NO_DATABASE_OR_WEB_LIBRARY = noClasses()
            .should()
            .dependOnClassesThat(
                    resideInAnyPackage(STORAGE_AND_WEB_LIBRARIES).or(resideInAnyPackage(CLIENT_LIBRARIES)));

    static final ArchRule DEFINITION_KNOWS_NO_TRANSITION_OR_RUNTIME = knowsOnly(DEFINITION, DEFINITION, BALLOT);

    static final ArchRule TRANSITION_KNOWS_NO_RUNTIME = knowsOnly(TRANSITION, TRANSITION, DEFINITION, BALLOT);

    /** {@link LeasedItem} has only accessors, so the data that add-ons queue may implement it. */
    static final ArchRule FOUNDATION_KNOWS_NOTHING_ABOVE_IT = noClasses()
            .that()
            .resideInAnyPackage(FOUNDATION)
            .should()
            .dependOnClassesThat(
                    INTERNAL.and(not(resideInAnyPackage(FOUNDATION))).and(not(belongToAnyOf(LeasedItem.class))));

    static final ArchRule TRANSITION_HAS_NO_IO_OR_THREADS =
            noClasses().that().resideInAnyPackage(TRANSITION, BALLOT).should().dependOnClassesThat(IMPURE);

    static final ArchRule TRANSITION_READS_NO_CLOCK =
            noClasses().that().resideInAnyPackage(TRANSITION, BALLOT).should().accessTargetWhere(CLOCK_OR_CHANCE);

    static final ArchRule TRANSITION_RUNS_NO_USER_CODE =
            noClasses().that().resideInAnyPackage(TRANSITION, BALLOT).should().dependOnClassesThat(USER_CODE);

    static final ArchRule INTERNAL_PACKAGES_HAVE_NO_CYCLES = slices().matching("dev.(**).internal.(**)")
            .should()
            .beFreeOfCycles()
            .ignoreDependency(GENERATED, GENERATED);

    static final ArchRule SAMPLES_USE_NOTHING_INTERNAL =
            noClasses().that().resideInAPackage(SAMPLES).should().dependOnClassesThat(INTERNAL);

    static final ArchRule PUBLIC_TYPES_ARE_NOT_RECORDS =
            noClasses().that(PROMISED).should().beRecords();

    static final ArchRule PUBLIC_SIGNATURES_EXPOSE_NO_INTERNALS = classes()
            .that(PROMISED)
            .should(new ArchCondition<>("expose no internal type and no library of the implementation") {
                @Override
                public void check(JavaClass type, ConditionEvents events) {
                    signatureTypes(type)
                            .flatMap(exposed -> exposed.getAllInvolvedRawTypes().stream())
                            .filter(HIDDEN)
                            .distinct()
                            .forEach(hidden -> events.add(SimpleConditionEvent.violated(
                                    type, type.getName() + " exposes " + hidden.getName())));
                }
            });

    static final ArchRule ADD_ONS_USE_ONLY_THE_SEAM = noClasses()
            .should()
            .dependOnClassesThat(resideInAPackage("dev.fermata.internal..")
                    .and(not(resideInAnyPackage(ADD_ON_SEAM)))
                    .and(not(ADD_ON_UTILITIES)));

    static final ArchRule NO_INSTANCEOF_CHAINS = codeUnits().should(new InstanceofChains());

    private Rules() {}

    /** The package patterns of the rules above, apart from the JDK's. */
    static Stream<String> namedPackages() {
        String[] single = {BALLOT, DEFINITION, TRANSITION, SAMPLES, WORKFLOW_API, JOOQ_SCHEMA, QUARTZ};
        return Stream.of(single, FOUNDATION, ADD_ON_SEAM, STORAGE_AND_WEB_LIBRARIES, CLIENT_LIBRARIES)
                .flatMap(Stream::of);
    }

    private static ArchRule knowsOnly(String layer, String... allowed) {
        return noClasses()
                .that()
                .resideInAPackage(layer)
                .should()
                .dependOnClassesThat(
                        INTERNAL.and(not(resideInAnyPackage(allowed))).and(not(resideInAnyPackage(FOUNDATION))));
    }

    private static boolean holdsUserCode(JavaClass type) {
        return type.getSimpleName().endsWith("Node")
                || type.getFields().stream()
                        .flatMap(field -> field.getAllInvolvedRawTypes().stream())
                        .anyMatch(held -> held.getSimpleName().endsWith("Node")
                                || held.getPackageName().equals("java.util.function")
                                || held.getPackageName().equals("dev.fermata.workflow"));
    }

    private static Stream<JavaType> signatureTypes(JavaClass type) {
        Stream<Stream<? extends JavaType>> parts = Stream.of(
                type.getSuperclass().stream(),
                type.getInterfaces().stream(),
                type.getTypeParameters().stream(),
                type.getFields().stream().filter(Rules::isVisible).map(field -> field.getType()),
                type.getCodeUnits().stream().filter(Rules::isVisible).flatMap(Rules::signatureTypes));
        return parts.flatMap(Function.identity());
    }

    private static Stream<JavaType> signatureTypes(JavaCodeUnit method) {
        Stream<Stream<? extends JavaType>> parts = Stream.of(
                Stream.of(method.getReturnType()),
                method.getParameterTypes().stream(),
                method.getTypeParameters().stream(),
                method.getExceptionTypes().stream());
        return parts.flatMap(Function.identity());
    }

    private static boolean isReachable(JavaClass type) {
        return isVisible(type)
                && type.getEnclosingClass().map(Rules::isReachable).orElse(true);
    }

    private static boolean isVisible(HasModifiers member) {
        return member.getModifiers().contains(PUBLIC) || member.getModifiers().contains(PROTECTED);
    }
}
