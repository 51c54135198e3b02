package dev.fermata.checks.architecture;

import static java.util.stream.Collectors.toMap;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.fermata.checks.BuildModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** The compiled main code of every module of the ordinary build, and which module may use which. */
final class Modules {
    /** By pattern. A module that is not named here may use any published one. */
    static final Map<String, String> MAY_USE = Map.of(
            "engine|migrations|embedded", "",
            "persistence", "engine|migrations",
            "adapters-.*|metrics", "engine",
            "server", "engine|metrics|persistence|adapters-.*|embedded",
            "testkit", "engine|persistence|embedded");

    static final Map<String, BuildModule> BY_NAME =
            BuildModule.withCode().stream().collect(toMap(BuildModule::name, module -> module));

    static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(BY_NAME.values().stream().map(BuildModule::classes).toList());

    private static final Map<JavaClass, String> MODULE_OF =
            CLASSES.stream().collect(toMap(type -> type, Modules::findModuleOf));

    /** The command is not published either, but is shipped as a jar and must not pull in the development modules. */
    private static final List<String> SHIPPED = BY_NAME.keySet().stream()
            .filter(name -> name.equals("cli") || BY_NAME.get(name).isPublished())
            .toList();

    private Modules() {}

    /** The module's name, or an empty string for a library's class. */
    static String of(JavaClass type) {
        return MODULE_OF.getOrDefault(type, "");
    }

    static boolean isShipped(String module) {
        return SHIPPED.contains(module);
    }

    static boolean mayUse(String user, String used) {
        return MAY_USE.entrySet().stream()
                .filter(entry -> user.matches(entry.getKey()))
                .findAny()
                .map(entry -> used.matches(entry.getValue()))
                .orElse(isShipped(used) || !isShipped(user));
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

    private static String findModuleOf(JavaClass type) {
        Path file = Path.of(type.getSource().orElseThrow().getUri());
        return BY_NAME.entrySet().stream()
                .filter(module -> file.startsWith(module.getValue().folder().resolve("target")))
                .findAny()
                .orElseThrow()
                .getKey();
    }
}
