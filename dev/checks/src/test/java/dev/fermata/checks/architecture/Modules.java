package dev.fermata.checks.architecture;

import static java.util.stream.Collectors.toMap;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.fermata.testsupport.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** The compiled main code of every module in the checkout, and which module may use which. */
final class Modules {
    /** By pattern. A module that is not named here may use any published one. */
    private static final Map<String, String> MAY_USE = Map.of(
            "engine|migrations|embedded", "",
            "persistence", "engine|migrations",
            "adapters-.*|metrics", "engine",
            "server", "engine|metrics|persistence|adapters-.*|embedded",
            "testkit", "engine|persistence|embedded");

    private static final Pattern UNPUBLISHED =
            Pattern.compile("samples|benchmarks|faults|codegen|test-support|emulators|queue-tests|queues|checks");

    static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(Repository.modules().stream()
                    .filter(module -> !module.endsWith("samples/spring-boot")) // An application, built apart.
                    .map(module -> module.resolve("target/classes"))
                    .filter(Files::exists)
                    .toList());

    private static final Map<JavaClass, String> MODULE_OF =
            CLASSES.stream().collect(toMap(type -> type, Modules::folderOf));

    private Modules() {}

    static String of(JavaClass type) {
        return MODULE_OF.getOrDefault(type, "");
    }

    static boolean isPublished(String module) {
        return !UNPUBLISHED.matcher(module).matches();
    }

    static boolean mayUse(String user, String used) {
        return MAY_USE.entrySet().stream()
                .filter(entry -> user.matches(entry.getKey()))
                .findAny()
                .map(entry -> used.matches(entry.getValue()))
                .orElse(isPublished(used) || !isPublished(user));
    }

    /** Each use of one module by another that the rule does not allow. */
    static List<String> usesAgainst(BiPredicate<String, String> allowed) {
        return CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> {
                    String user = of(use.getOriginClass());
                    String used = of(use.getTargetClass().getBaseComponentType());
                    return !used.isEmpty() && !used.equals(user) && !allowed.test(user, used);
                })
                .map(Dependency::getDescription)
                .toList();
    }

    private static String folderOf(JavaClass type) {
        Path file = Path.of(type.getSource().orElseThrow().getUri());
        Path inCheckout = Repository.ROOT.relativize(file);
        return inCheckout
                .getName(inCheckout.getName(1).endsWith("target") ? 0 : 1)
                .toString();
    }
}
