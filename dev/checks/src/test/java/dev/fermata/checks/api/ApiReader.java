package dev.fermata.checks.api;

import static java.lang.reflect.Modifier.isAbstract;
import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isProtected;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;
import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import dev.fermata.checks.api.Declaration.Modifier;
import dev.fermata.testsupport.Repository;
import java.io.File;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists the types that users can reach. A type is listed with the members that it inherits, so moving one to a
 * supertype changes nothing.
 */
final class ApiReader {
    private ApiReader() {}

    /** The API in a module's folder of class files, which the loader must be able to load. */
    static List<ApiListing.Type> read(String module, Path classes, ClassLoader loader) {
        return Repository.files(classes, ".class").stream()
                .map(file -> classes.relativize(file).toString().replace(File.separatorChar, '.'))
                .filter(name -> !isInternal(name))
                .map(name -> load(name.replaceFirst("\\.class$", ""), loader))
                .filter(ApiReader::isReachable)
                .map(type -> new ApiListing.Type(header(type, module), members(type)))
                .toList();
    }

    private static Declaration header(Class<?> type, String module) {
        // The compiler makes an enum abstract, sealed or final according to whether its constants have bodies.
        Set<Modifier> modifiers = modifiers(type.isEnum() ? 0 : type.getModifiers());
        if (type.isInterface()) {
            modifiers.removeAll(Set.of(Modifier.ABSTRACT, Modifier.STATIC));
        }
        if (type.isSealed() && !type.isEnum()) {
            modifiers.add(Modifier.SEALED);
        }
        if (isForUsersToImplement(type)) {
            modifiers.add(Modifier.IMPLEMENTABLE);
        }
        String kind = type.isAnnotation()
                ? "annotation"
                : type.isInterface() ? "interface" : type.isEnum() ? "enum" : "class";
        return new Declaration(
                modifiers,
                "%s%s, %s in %s".formatted(type.getName(), variables(type.getTypeParameters()), kind, module));
    }

    /** The interfaces are those that the documentation of the package {@code dev.fermata} lists. */
    private static boolean isForUsersToImplement(Class<?> type) {
        if (!type.isInterface()) {
            return isAbstract(type.getModifiers())
                    && Stream.of(type.getDeclaredConstructors()).anyMatch(ApiReader::isVisible);
        }
        return type.isAnnotation()
                || type.isAnnotationPresent(FunctionalInterface.class)
                || type.getName().equals("dev.fermata.identity.Directory")
                || type.getName().startsWith("dev.fermata.queue.adapter.");
    }

    private static <T> List<Declaration> members(Class<T> type) {
        TypeToken<T> token = TypeToken.of(type);
        List<Declaration> members = new ArrayList<>();
        token.getTypes().stream()
                .filter(parent -> parent.getRawType() != type && isWorthListing(parent.getRawType()))
                .forEach(parent -> members.add(new Declaration(Set.of(), "<: " + nameOf(parent.getType()))));
        Stream.of(type.getDeclaredConstructors())
                .filter(ApiReader::isVisible)
                .forEach(constructor -> members.add(declaration(constructor, "<init>", "")));

        // Subtypes come before their supertypes and classes before interfaces, so an override is seen first.
        Set<String> seen = new HashSet<>();
        List<Class<?>> hierarchy = new ArrayList<>(token.getTypes().classes().rawTypes());
        hierarchy.addAll(token.getTypes().interfaces().rawTypes());
        for (Class<?> owner : hierarchy) {
            Stream.of(owner.getDeclaredFields())
                    .filter(field -> isVisible(field) && seen.add(field.getName()) && isOurs(owner))
                    .forEach(field -> members.add(new Declaration(
                            modifiers(field.getModifiers()), field.getName() + ": " + nameOf(field.getGenericType()))));
            Stream.of(owner.getDeclaredMethods())
                    .filter(method -> isVisible(method) && (owner == type || isInherited(method)))
                    .filter(method -> seen.add(overrideKey(token, method)))
                    // What a library implements differs from one of its versions to the next, and is not our promise.
                    .filter(method -> isOurs(owner) || isAbstract(method.getModifiers()))
                    .filter(method -> !isMethodOfObject(method))
                    .forEach(method -> members.add(
                            declaration(method, method.getName(), ": " + nameOf(method.getGenericReturnType()))));
        }
        return members;
    }

    private static Declaration declaration(Executable member, String name, String result) {
        Set<Modifier> modifiers = modifiers(member.getModifiers());
        if (member.isVarArgs()) {
            modifiers.add(Modifier.VARARGS);
        }
        if (member instanceof Method method && method.getDefaultValue() != null) {
            modifiers.remove(Modifier.ABSTRACT);
        }
        String exceptions = Stream.of(member.getGenericExceptionTypes())
                .filter(ApiReader::isChecked)
                .map(ApiReader::nameOf)
                .sorted()
                .collect(joining(", "));
        return new Declaration(
                modifiers,
                name + variables(member.getTypeParameters()) + "(" + names(member.getGenericParameterTypes(), ", ")
                        + ")" + result + (exceptions.isEmpty() ? "" : " throws " + exceptions));
    }

    private static Set<Modifier> modifiers(int flags) {
        Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
        if (isProtected(flags)) {
            modifiers.add(Modifier.PROTECTED);
        }
        if (isStatic(flags)) {
            modifiers.add(Modifier.STATIC);
        }
        if (isAbstract(flags)) {
            modifiers.add(Modifier.ABSTRACT);
        }
        if (isFinal(flags)) {
            modifiers.add(Modifier.FINAL);
        }
        return modifiers;
    }

    private static String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> variable.getName()
                                + (variable.getBounds()[0] == Object.class && variable.getBounds().length == 1
                                        ? ""
                                        : " extends " + names(variable.getBounds(), " & ")))
                        .collect(joining(", ", "<", ">"));
    }

    private static String names(Type[] types, String separator) {
        return Stream.of(types).map(ApiReader::nameOf).collect(joining(separator));
    }

    private static String nameOf(Type type) {
        return type.getTypeName().replaceAll("\\bjava\\.lang\\.(?=[A-Z])", "");
    }

    /** Equal for a method and those that it overrides. */
    private static String overrideKey(TypeToken<?> type, Method method) {
        return method.getName()
                + Stream.of(method.getGenericParameterTypes())
                        .map(parameter -> type.resolveType(parameter).getRawType())
                        .toList();
    }

    /** Every object has these, whether or not its class overrides them. */
    private static boolean isMethodOfObject(Method method) {
        return Stream.of(Object.class.getMethods())
                .anyMatch(other -> other.getName().equals(method.getName())
                        && List.of(other.getParameterTypes()).equals(List.of(method.getParameterTypes())));
    }

    private static boolean isInherited(Method method) {
        return !(method.getDeclaringClass().isInterface() && isStatic(method.getModifiers()));
    }

    private static boolean isChecked(Type exception) {
        TypeToken<?> token = TypeToken.of(exception);
        return !token.isSubtypeOf(RuntimeException.class) && !token.isSubtypeOf(Error.class);
    }

    /** Leaves out what the JDK gives every class or enum, which grows with its versions. */
    private static boolean isWorthListing(Class<?> supertype) {
        return supertype != Object.class
                && !supertype.getPackageName().equals("java.lang.constant")
                && isReachable(supertype);
    }

    private static boolean isReachable(Class<?> type) {
        return (isPublic(type.getModifiers()) || isProtected(type.getModifiers()))
                && !isInternal(type.getName())
                && (type.getEnclosingClass() == null || isReachable(type.getEnclosingClass()));
    }

    private static boolean isVisible(Member member) {
        return !member.isSynthetic() && (isPublic(member.getModifiers()) || isProtected(member.getModifiers()));
    }

    private static boolean isOurs(Class<?> type) {
        return type.getName().startsWith("dev.fermata.");
    }

    private static boolean isInternal(String name) {
        return name.contains(".internal.");
    }

    private static Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(
                    name + " is not on the class path. Does dev/checks depend on its module?", e);
        }
    }
}
